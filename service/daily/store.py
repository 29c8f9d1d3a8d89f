"""The daily games in Redis: each player's game and result by date, and a ranking for each date."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from msgspec import json

from domain.views import PlayerKind
from service.infra.connection import Connection, as_dict
from service.infra.keys import PREFIX, new_id, of_player
from service.infra.ranking import Ranking


class DailyResult(NamedTuple):
    net_chips: int
    par: int

    @property
    def score(self) -> int:
        return self.net_chips - self.par


class DailyStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def reserve_game(self, player_id: str, date: str) -> str:
        """The id is stored before the game, and the first writer wins."""
        key = _key(player_id, "games")
        _, game_id = self._redis.each([("HSETNX", key, date, new_id()), ("HGET", key, date)])
        return str(game_id.decode())

    def game_id(self, player_id: str, date: str) -> str | None:
        game_id = self._redis.call(("HGET", _key(player_id, "games"), date))
        return game_id.decode() if game_id else None

    def add_result(self, player_id: str, date: str, result: DailyResult) -> None:
        self._redis.call(("HSETNX", _key(player_id, "results"), date, json.encode(result)))

    def results(self, player_id: str) -> dict[str, DailyResult]:
        found = as_dict(self._redis.call(("HGETALL", _key(player_id, "results"))))
        return {date: json.decode(each, type=DailyResult) for date, each in found.items()}

    def ranking(self, date: str, kind: str) -> Ranking:
        return Ranking(self._redis, f"{PREFIX}:daily:{date}:{kind}")

    def show(self, player_id: str, kind: str, results: Mapping[str, DailyResult]) -> None:
        self._redis.each(
            ("ZADD", self.ranking(date, kind).key, each.score, player_id)
            for date, each in results.items()
        )

    def hide(self, player_id: str) -> None:
        self._redis.each(
            ("ZREM", self.ranking(date, kind).key, player_id)
            for date in self.results(player_id)
            for kind in get_args(PlayerKind)
        )

    def forget(self, player_id: str) -> None:
        self.hide(player_id)
        self._redis.each(("DEL", _key(player_id, part)) for part in ("games", "results"))


def _key(player_id: str, part: str) -> str:
    return f"{of_player(player_id)}:daily_{part}"
