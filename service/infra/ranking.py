"""A sorted set of players by points, read as ranks. Points that round alike share a rank."""

from collections.abc import Callable, Sequence
from math import floor
from typing import NamedTuple

from service.infra.connection import Connection
from service.infra.scripts import Script

CURSOR_PATTERN = r"^-?[0-9]{1,15}(\.[0-9]{1,20})?(e-[0-9]{1,3})?_[0-9a-f]{24}$"
"""The exact points and the id of a page's last row. It stays in place when its player moves."""

_PAGE = Script(__package__, "page")


class Row(NamedTuple):
    player_id: str
    points: float
    rank: int


class PageWanted(NamedTuple):
    limit: int
    cursor: str | None = None
    among: Sequence[str] | None = None
    """Only these players are ranked."""
    around: str | None = None
    """Without a cursor, the page is centred on this player."""


class Ranking:
    def __init__(self, redis: Connection, key: str) -> None:
        self._redis, self.key = redis, key

    def rank_of(self, points: float) -> int:
        return int(self._redis.call(("ZCOUNT", self.key, _rounded(points) + 0.5, "+inf"))) + 1

    def page(self, wanted: PageWanted) -> tuple[list[Row], str | None]:
        """The rows, and the next page's cursor."""
        points, _, player_id = (wanted.cursor or "").partition("_")
        after = (float(points), player_id) if wanted.cursor else None
        read: Callable[..., list[Row]] = self._of_some if wanted.among else self._of_everyone
        rows = read(wanted, after, (wanted.limit - 1) // 2)
        last = rows[wanted.limit - 1] if rows[wanted.limit :] else None
        return rows[: wanted.limit], f"{last.points!r}_{last.player_id}" if last else None

    def _of_everyone(
        self, wanted: PageWanted, after: tuple[float, str] | None, above: int
    ) -> list[Row]:
        if wanted.around and not after:
            start = (self._redis.call(("ZREVRANK", self.key, wanted.around)) or 0) - above - 1
            command = "ZRANGE", self.key, start, start, "REV", "WITHSCORES"
            if found := start >= 0 and self._redis.call(command):
                after = float(found[1]), found[0].decode()
        found = self._redis.call(_PAGE([self.key], wanted.limit + 1, *(after or ())))
        return [Row(player_id.decode(), float(points), rank) for player_id, points, rank in found]

    def _of_some(
        self, wanted: PageWanted, after: tuple[float, str] | None, above: int
    ) -> list[Row]:
        among = wanted.among or []
        pairs = zip(self._redis.call(("ZMSCORE", self.key, *among)), among, strict=True)
        order = sorted(((float(points), each) for points, each in pairs if points), reverse=True)
        ranks: dict[int, int] = {}
        rows = [
            Row(each, points, ranks.setdefault(_rounded(points), place))
            for place, (points, each) in enumerate(order, 1)
        ]
        if after:
            return [each for each in rows if (each.points, each.player_id) < after]
        own = next((at for at, each in enumerate(rows) if each.player_id == wanted.around), 0)
        return rows[max(0, own - above) :]


def _rounded(points: float) -> int:
    return floor(points + 0.5)
