"""Statistics and ratings in Redis. All of it can be made again from the ledger and the games.

There are two sets of keys for them, so that one can be rebuilt while the other is served.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, get_args

from msgspec import Struct, json

from domain.ratings import Rating
from domain.statistics import Tally
from domain.variants import VARIANTS
from domain.views import PlayerKind
from service.infra.connection import Connection
from service.infra.keys import PREFIX
from service.infra.ranking import Ranking
from service.infra.scripts import Script

RULES_VERSION = "2"
"""A projection's name starts with it. Raise it when the same games would give other figures."""

_PREFIX = f"{PREFIX}:{{projections}}"
_CURRENT = f"{_PREFIX}:current"
_PROJECT, _SWITCH = Script(__package__, "project"), Script(__package__, "switch")

T = TypeVar("T")


class VariantRecord(Struct, frozen=True, array_like=True):
    tally: Tally = Tally()
    rating: Rating | None = None


Record = dict[str, VariantRecord]
"""A player's figures, by variant."""

_records = json.Decoder(Record)


class Score(NamedTuple):
    """A player's place on one leaderboard."""

    variant: str
    kind: str
    player_id: str
    points: float


class Projection:
    def __init__(self, redis: Connection, name: str) -> None:
        self._redis = redis
        self.name = name
        self._position, self._records = f"{_PREFIX}:{name}:position", f"{_PREFIX}:{name}:records"

    @property
    def keys(self) -> list[str]:
        boards = (self._board(each, kind) for each in VARIANTS for kind in get_args(PlayerKind))
        return [self._position, self._records, *boards]

    def position(self) -> int:
        """How many entries of the ledger it has taken in."""
        return int(self._redis.call(("GET", self._position)) or 0)

    def records(self, player_ids: Sequence[str]) -> dict[str, Record]:
        found = self._redis.call(("HMGET", self._records, *player_ids)) if player_ids else []
        return {
            each: _records.decode(it or b"{}") for each, it in zip(player_ids, found, strict=True)
        }

    def advance(
        self, before: int, after: int, records: Mapping[str, Record], scores: Sequence[Score]
    ) -> bool:
        """It changes nothing, and returns false, if another process took in these entries first."""
        changes = {
            "records": {each: json.encode(record).decode() for each, record in records.items()},
            "scores": [(each.player_id, repr(each.points)) for each in scores],
        }
        keys = [self._position, self._records, *(self._board(it.variant, it.kind) for it in scores)]
        return bool(self._redis.call(_PROJECT(keys, before, after, json.encode(changes))))

    def ranking(self, variant: str, kind: str) -> Ranking:
        return Ranking(self._redis, self._board(variant, kind))

    def show(self, scores: Iterable[Score]) -> None:
        self._redis.each(
            ("ZADD", self._board(variant, kind), "NX", points, player_id)
            for variant, kind, player_id, points in scores
        )

    def hide(self, player_id: str) -> None:
        self._redis.each(("ZREM", board, player_id) for board in self.keys[2:])

    def _board(self, variant: str, kind: str) -> str:
        return f"{_PREFIX}:{self.name}:leaderboard:{variant}:{kind}"


class Projections:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def current(self) -> Projection:
        return Projection(self._redis, (self._redis.call(("GET", _CURRENT)) or b"a").decode())

    def standby_for(self, current: Projection) -> Projection:
        first, second = f"{RULES_VERSION}a", f"{RULES_VERSION}b"
        return Projection(self._redis, second if current.name == first else first)

    def read(self, reader: Callable[[Projection], T]) -> T:
        """Reads the current projection, and reads again if a switch deleted it meanwhile."""
        while True:
            found = reader(projection := self.current())
            if self.current().name == projection.name:
                return found

    def switch(self, old: Projection, new: Projection) -> None:
        self._redis.call(_SWITCH([_CURRENT, *old.keys], old.name, new.name))
