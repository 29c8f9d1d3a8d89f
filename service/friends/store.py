"""Friendships in Redis. All share one cluster slot, so that one script changes both sides."""

from typing import Literal, get_args

from domain.moments import DAY, SECOND, Millis
from domain.shuffle import digest
from service.games.keys import CHANGES_CHANNEL, player_message
from service.infra.connection import Connection
from service.infra.keys import PREFIX
from service.infra.scripts import Command, Script

FriendStatus = Literal["friend", "asked", "asking"]
Asking = Literal["asked", "accepted", "unchanged", "full", "declined", "swamped"]

_ASK, _PART = Script(__package__, "ask"), Script(__package__, "part")
_DECLINED_SECONDS, _QUIET_SECONDS = 7 * DAY // SECOND, DAY // SECOND


class FriendStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def of(self, player_id: str) -> dict[str, FriendStatus]:
        """A player who moves between two sets during the read is in the later one."""
        statuses = get_args(FriendStatus)[::-1]
        found = self._redis.each(("SMEMBERS", _set(player_id, each)) for each in statuses)
        pairs = zip(statuses, found, strict=True)
        return {each.decode(): status for status, members in pairs for each in members}

    def is_asking(self, asker: str, player_id: str) -> bool:
        return bool(self._redis.call(("SISMEMBER", _set(player_id, "asking"), asker)))

    def first_asked_at(self, asker: str, player_id: str) -> Millis | None:
        """When the first request of the last day was made. Only that one has a notice."""
        at = self._redis.call(("GET", _pair("notified", asker, player_id)))
        return int(at) if at else None

    def ask(self, asker: str, other: str, most: int, at: Millis) -> tuple[Asking, int]:
        """With `declined`, the number is the seconds until the asker may ask again."""
        keys = [*_sets(asker, other), *(_pair(it, asker, other) for it in ("declined", "notified"))]
        command = _ASK(keys, asker, other, most, _QUIET_SECONDS, *_messages(asker, other), at)
        result, number = self._redis.call(command)
        return result.decode(), number

    def announce(self, player_id: str) -> None:
        """Makes the streams of those who list this player read their lists again."""
        messages = map(player_message, self.of(player_id))
        self._redis.each(("PUBLISH", CHANGES_CHANNEL, each) for each in messages)

    def part(self, player_id: str, others: list[str], declines: bool = False) -> None:
        self._redis.each(_part(player_id, each, _DECLINED_SECONDS * declines) for each in others)


def _part(player_id: str, other: str, seconds: int) -> Command:
    keys = [*_sets(player_id, other), _pair("declined", other, player_id)]
    return _PART(keys, player_id, other, seconds, *_messages(player_id, other))


def _set(player_id: str, status: str) -> str:
    return f"{PREFIX}:{{friends}}:{status}:{player_id}"


def _sets(*player_ids: str) -> list[str]:
    return [_set(each, status) for each in player_ids for status in get_args(FriendStatus)]


def _pair(kind: str, asker: str, other: str) -> str:
    """These keys expire. They name no player, so that erasing one need not find them."""
    return f"{PREFIX}:{{friends}}:{kind}:{digest(asker + other)[:32]}"


def _messages(*player_ids: str) -> list[str]:
    return [CHANGES_CHANNEL, *map(player_message, player_ids)]
