"""Finds out whether a Redis keeps every write that it has acknowledged."""

import re
from collections.abc import Mapping
from threading import Lock
from time import monotonic

from redis.exceptions import BusyLoadingError, ClusterDownError, ResponseError

from service.config import PREFIX
from service.infra.connection import Connection, as_dict, checked, info
from service.infra.node import Node
from service.infra.replication import barrier
from service.infra.store_errors import UnsafeRedis

_SETTINGS = ("maxmemory-policy", "appendonly", "appendfsync", "no-appendfsync-on-rewrite")
_OR_ACCEPT = f"or accept that with {PREFIX}ALLOW_VOLATILE_REDIS=yes."
_TRIAL_WRITES = 10
_RECHECK_SECONDS = 1


class DurabilityGuard:
    """Checks each master until it has passed once."""

    def __init__(self, redis: Connection, allow_volatile: bool) -> None:
        self._redis = redis
        self._allow_volatile = allow_volatile
        self._passed: set[Node] = set()
        self._refused: dict[Node, tuple[float, str]] = {}
        self._locks: dict[Node, Lock] = {}

    def require(self, node: Node) -> None:
        """Raises `UnsafeRedis`, or the error that kept the node from being checked."""
        if node in self._passed:
            return
        with self._locks.setdefault(node, Lock()):
            if node in self._passed:
                return
            checked_at, fault = self._refused.get(node, (0, None))
            if not fault or monotonic() - checked_at > _RECHECK_SECONDS:
                if not (fault := self._fault_of(node)):
                    self._passed.add(node)
                    return
                self._refused[node] = monotonic(), fault
            raise UnsafeRedis(f"The Redis that {PREFIX}REDIS_URL names {fault}")

    def _fault_of(self, node: Node) -> str | None:
        server = info(node)
        if server.get("loading") == "1":  # its append-only file is off until it has been read
            raise BusyLoadingError
        seen = _settings_of(node, server)
        if (policy := seen.get("maxmemory-policy")) not in (None, "noeviction"):
            return f"can evict games ({policy}): set maxmemory-policy noeviction."
        if self._allow_volatile:
            return None
        if seen.get("appendonly") == "no":
            return f"can lose moves: set appendonly yes and appendfsync always, {_OR_ACCEPT}"
        if seen.get("no-appendfsync-on-rewrite") == "yes":
            return f"can lose moves: set no-appendfsync-on-rewrite no, {_OR_ACCEPT}"
        if "appendfsync" not in seen and (syncs := self._syncs_at_once(node, server)) is not None:
            seen["appendfsync"] = "always" if syncs else "late"
        if seen.get("appendfsync", "always") != "always":
            return f"can lose moves: set appendfsync always, {_OR_ACCEPT}"
        if hidden := [name for name in _SETTINGS[:3] if name not in seen]:
            return (
                f"may lose moves, since it does not show its {' or '.join(hidden)}: "
                f"let its user run CONFIG GET, {_OR_ACCEPT}"
            )
        return None

    def _syncs_at_once(self, node: Node, server: Mapping[str, str]) -> bool | None:
        """Whether writes are on disk by the time of their replies, or `None` if it cannot be seen.

        `WAITAOF 0 0` only reports and never waits, so a slow machine does not change the result.
        """
        if not _has_reliable_waitaof(server):
            return None
        if (tag := self._redis.tag_on(node)) is None:
            raise ClusterDownError("The node holds no slot yet.")
        alone = node.copy()
        try:
            for _ in range(_TRIAL_WRITES):
                checked(alone.send([barrier(tag)])[0])
                (reply,) = alone.send([("WAITAOF", 0, 0, 0)])
                if isinstance(reply, ResponseError):
                    return None
                if not checked(reply)[0]:
                    return False
        finally:
            alone.forget_connections()
        return True


def _settings_of(node: Node, server: Mapping[str, str]) -> dict[str, str]:
    """Those that `INFO` or `CONFIG` shows. Managed services refuse `CONFIG`, or rename it."""
    (reply,) = node.send([("CONFIG", "GET", *_SETTINGS)])
    settings = {} if isinstance(reply, ResponseError) else as_dict(checked(reply))
    if "maxmemory_policy" in server:
        settings["maxmemory-policy"] = server["maxmemory_policy"]
    if "aof_enabled" in server:
        settings["appendonly"] = "yes" if server["aof_enabled"] == "1" else "no"
    return settings


def _has_reliable_waitaof(server: Mapping[str, str]) -> bool:
    """`WAITAOF` came in 7.2. A busy Valkey or early 7.4 reports an fsync that it has not made."""
    version = tuple(map(int, re.findall(r"\d+", server.get("redis_version", ""))))
    return "valkey_version" not in server and (version[:2] == (7, 2) or version >= (7, 4, 7))
