"""Which node of a Redis Cluster holds which key.

redis-py's own cluster client fails a whole pipeline when one node is away, and waits for that node
each time that it renews its map. Here a node's failure reaches only the commands for that node.
"""

from collections.abc import Mapping
from itertools import count
from random import sample
from threading import Lock
from time import monotonic
from typing import Any

from redis import SSLConnection
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from service.infra.node import Node
from service.infra.tls import ClusterTlsConnection

_REFRESH_SECONDS = 0.1


class SlotMap:
    def __init__(self, seed: Node, options: Mapping[str, Any]) -> None:
        self._seed = seed
        self._options = dict(options)
        if options.get("connection_class") is SSLConnection:
            self._options |= {"connection_class": ClusterTlsConnection, "name": options["host"]}
        self._by_address: dict[tuple[str, int], Node] = {}
        self._owners = [seed] * REDIS_CLUSTER_HASH_SLOTS
        self._members = [seed]
        self._refreshing = Lock()
        self._refreshed_at = -_REFRESH_SECONDS
        self.masters = [seed]
        self.refresh()

    def owner(self, key: str) -> Node:
        return self._owners[key_slot(key.encode())]

    def tag_on(self, node: Node) -> str | None:
        owners = list(self._owners)  # a refresh may change them meanwhile
        if node not in owners:
            return None
        return next(tag for tag in map(str, count()) if owners[key_slot(tag.encode())] is node)

    def node_at(self, host: str, port: int) -> Node:
        if (host, port) not in self._by_address:
            where = {"host": host or self._options.get("host"), "port": port}
            self._by_address[host, port] = Node({**self._options, **where})
        return self._by_address[host, port]

    def refresh(self) -> None:
        """Asks any node that answers for the map, unless that was done just now."""
        if monotonic() - self._refreshed_at < _REFRESH_SECONDS:
            return
        if self._refreshing.acquire(blocking=False):
            try:
                for node in (*sample(self._members, len(self._members)), self._seed):
                    (ranges,) = node.send([("CLUSTER", "SLOTS")])
                    if ranges and not isinstance(ranges, Exception):
                        self._learn(ranges)
                        return
            finally:
                self._refreshed_at = monotonic()
                self._refreshing.release()

    def _learn(self, ranges: list[Any]) -> None:
        masters: dict[Node, None] = {}
        members = set()
        for first, last, *holders in ranges:
            nodes = [self.node_at((host or b"").decode(), port) for host, port, *_ in holders]
            self._owners[first : last + 1] = nodes[:1] * (last + 1 - first)
            masters[nodes[0]] = None
            members.update(nodes)
        self.masters, self._members = list(masters), list(members)
