"""Keys that point to a game from outside its slot: invite codes and quick-match tables.

Each is written before its game, and the first writer wins. A crash in between leaves a pointer that
a retry follows to the same id, and that readers ignore.
"""

from collections.abc import Sequence
from typing import NamedTuple

from domain.views import PlayerKind
from service.infra.connection import Connection
from service.infra.keys import PREFIX, new_id
from service.infra.scripts import Script

INVITE_CODE_LENGTH = 8

_NEXT_TABLE = Script(__package__, "next_table")


class QuickLane(NamedTuple):
    """A queue for quick matches, which fills one table at a time.

    A player goes to a later lane if a block keeps them from the table in an earlier one.
    """

    variant: str
    seats: int
    kind: PlayerKind
    number: int

    @property
    def key(self) -> str:
        first = f"{PREFIX}:quick:{self.variant}:{self.seats}"
        return first if self[2:] == ("person", 0) else f"{first}:{self.kind}:{self.number}"


class LobbyStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    def reserve_invite(self, code: str, game_id: str) -> bool:
        return self._redis.set_if_absent(invite_key(code), game_id) in (None, game_id)

    def invited_to(self, code: str) -> str | None:
        game_id = self._redis.call(("GET", invite_key(code)))
        return game_id.decode() if game_id else None

    def quick_table(self, lane: QuickLane, instead_of: str) -> str:
        """The id of the table that this lane is filling, which may not have been created yet.

        If that is `instead_of`, or there is none, the lane moves on to a new id.
        """
        game_id: bytes = self._redis.call(_NEXT_TABLE([lane.key], instead_of, new_id()))
        return game_id.decode()

    def quick_tables(self, lanes: Sequence[QuickLane]) -> dict[QuickLane, str]:
        found = self._redis.each(("GET", lane.key) for lane in lanes)
        return {lane: each.decode() for lane, each in zip(lanes, found, strict=True) if each}


def invite_key(code: str) -> str:
    return f"{PREFIX}:invite:{code}"
