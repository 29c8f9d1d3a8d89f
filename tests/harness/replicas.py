"""Real Redis with replicas: a pair behind a stable address, and a cluster of three pairs."""

from tests.harness.relay import Relay
from tests.harness.stores import Cluster, OneRedis, free_ports, port_of

_SYNC_AT_ONCE = ("--repl-diskless-sync-delay", 0)


class ReplicatedPair(OneRedis):
    """The master is the broker too. The replica follows it through `link`, which can be cut."""

    def __init__(self, folder):
        self.folder, self.processes, self.nodes = folder, [], []
        self.address, self.link = Relay(folder / "master/sock"), Relay(folder / "master/sock")
        announce = "--replica-announce-ip", "127.0.0.1"  # which the link would hide
        self.master, self.replica = (
            self._add(name, "--bind", "127.0.0.1", "--port", port, *_SYNC_AT_ONCE, *announce)
            for name, port in zip(("master", "replica"), free_ports(2), strict=True)
        )
        self.client = self.broker = self.master
        self.url = self.broker_url = f"redis://127.0.0.1:{self.address.port}"
        self.start()
        self.replica.replicaof("127.0.0.1", self.link.port)
        self._wait_for(lambda: _is_in_step(self.master, self.replica))

    def add_replica(self):
        replica = self._add("second", "--replicaof", "127.0.0.1", port_of(self.master))
        self.start()
        self._wait_for(lambda: _is_in_step(self.master, replica, "slave1"))

    def point_at_replica(self):
        self.address.target = self.folder / "replica/sock"

    def kill(self):
        super().kill()
        self.address.close()
        self.link.close()


class ReplicatedCluster(Cluster):
    OPTIONS = (
        *_SYNC_AT_ONCE,
        "--cluster-node-timeout",
        2000,
        "--cluster-require-full-coverage",
        "no",
    )

    def __init__(self, folder):
        super().__init__(folder)
        self.replicas = [self._add_node(f"replica{number}") for number in range(3)]
        self.start()
        for replica in self.replicas:
            self._meet(replica)
        self._wait_for(lambda: self._everyone_sees(b"master", 6))
        for master, replica in zip(self.masters, self.replicas, strict=True):
            replica.execute_command("CLUSTER", "REPLICATE", node_id(master))
        self._wait_for(lambda: self._everyone_sees(b"slave", 3))
        self._wait_for(lambda: all(map(_is_in_step, self.masters, self.replicas)))

    def _everyone_sees(self, role, count):
        nodes = (*self.masters, *self.replicas)
        return all(node.execute_command("CLUSTER", "NODES").count(role) == count for node in nodes)


def node_id(node):
    return node.execute_command("CLUSTER", "MYID")


def _is_in_step(master, replica, listed_as="slave0"):
    is_online = master.info("replication").get(listed_as, {}).get("state") == "online"
    return is_online and replica.info("replication")["master_link_status"] == "up"


def lagging_replica(stack):
    """Gives a function that takes the service back to what it has stored now."""
    saved = {key: stack.redis.dump(key) for key in stack.redis.scan_iter()}

    def fail_over():
        stack.apis[0].kill()
        stack.redis.flushall()
        for key, value in saved.items():
            stack.redis.restore(key, 0, value)
        stack.apis[0].start()

    return fail_over
