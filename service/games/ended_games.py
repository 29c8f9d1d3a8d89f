"""Moving a game that is over: from its stream to one compressed string, and on to the archive."""

import bz2
import logging
from dataclasses import dataclass

from service.games import compacted, keys
from service.games.archive import Archive, ArchivedGame, GameLost
from service.games.repository import GameRepository, game_keys
from service.games.stored import StoredGame
from service.infra.connection import Connection
from service.infra.scripts import Script

_REPLACE_STREAM, _EVICT = Script(__package__, "replace_stream"), Script(__package__, "evict")

log = logging.getLogger(__name__)


@dataclass
class EndedGames:
    """Each step is safe to repeat, and starts again if a rematch is offered meanwhile."""

    _redis: Connection
    _repository: GameRepository
    _archive: Archive

    def compact(self, stored: StoredGame) -> None:
        game_id = stored.game_id
        while entries := self._redis.call(("XRANGE", keys.events(game_id), 0, "+")):
            packed = compacted.compact(entry[1][3] for entry in entries)
            if self._redis.call(
                _REPLACE_STREAM(game_keys(game_id), game_id, stored.version, packed)
            ):
                return
            stored = self._repository.get(game_id)

    def archive(self, game_id: str, status: str) -> None:
        """It skips a game that is already archived, or whose end a failover has lost."""
        while True:
            (version, metadata_json), packed, fields = self._redis.each(
                [
                    ("HMGET", keys.game(game_id), "version", "notes"),
                    ("GET", keys.compacted(game_id)),
                    ("HGETALL", keys.reviews(game_id)),
                ]
            )
            if packed is None:
                stored = self._repository.load(game_id, archived=False)
                if stored is None or not stored.game.is_over:
                    return
                self.compact(stored)
                continue
            reviews = dict(zip(map(bytes.decode, fields[::2]), fields[1::2], strict=True))
            filed = self._file(
                game_id, ArchivedGame(version.decode(), metadata_json, packed, reviews)
            )
            if filed is None:
                message = "A game stays in Redis, since the archive has another file in its place."
                log.warning(message, extra={"facts": {"game_id": game_id}})
                return
            all_keys = [*game_keys(game_id), keys.reviews(game_id)]
            if self._redis.call(_EVICT(all_keys, game_id, version, status, filed.version)):
                return

    def _file(self, game_id: str, game: ArchivedGame) -> ArchivedGame | None:
        """Returns the file if it has the same events. A restored server may have played others."""
        try:
            filed = self._archive.put(game_id, game)
        except GameLost:
            return None
        is_same = filed == game or bz2.decompress(filed.packed) == bz2.decompress(game.packed)
        return filed if is_same else None
