"""Finding players by the start of their name. It is a copy of the names, in another slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from service.accounts.store import AccountStore
from service.infra.connection import Connection
from service.infra.keys import PREFIX
from service.infra.scripts import Script

_KEYS = [f"{PREFIX}:{{names}}:index", f"{PREFIX}:{{names}}:entries"]
_INDEX = Script(__package__, "index_name")


@dataclass
class NameIndex:
    _redis: Connection
    _accounts: AccountStore

    def update(self, player_ids: Sequence[str]) -> None:
        """It reads the names again after writing them, in case one changed meanwhile."""
        written = None
        while (names := self._accounts.players(player_ids).names) != written:
            self._redis.each(_INDEX(_KEYS, it, _entry(it, names.get(it))) for it in player_ids)
            written = names

    def page(self, start: str, limit: int, cursor: str | None) -> tuple[list[str], str | None]:
        """The ids, in the order of the names, and the next page's cursor."""
        prefix = _folded(start.strip())
        first = max(b"[" + prefix, b"[" + bytes.fromhex(cursor or "") + b"\0" * bool(cursor))
        command = "ZRANGE", _KEYS[0], first, b"(" + prefix + b"\xff", "BYLEX", "LIMIT", 0, limit + 1
        found = self._redis.call(command)
        ids = [entry.rpartition(b"\0")[2].decode() for entry in found[:limit]]
        return ids, found[limit - 1].hex() if found[limit:] else None


def _entry(player_id: str, name: str | None) -> bytes:
    return b"%b\0%b" % (_folded(name), player_id.encode()) if name else b""


def _folded(name: str) -> bytes:
    """Turkish has two more forms of I, whose case is told differently."""
    folded = normalize("NFKC", normalize("NFKC", name).casefold())
    return folded.replace("i\u0307", "i").replace("ı", "i").encode()
