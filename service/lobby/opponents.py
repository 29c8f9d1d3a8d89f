"""Whom a player has played lately, and so might invite."""

from dataclasses import dataclass

from domain.moments import DAY
from service.accounts.account import Account
from service.accounts.store import AccountStore
from service.infra.wallclock import now
from service.lobby.directory import Directory, Paging
from service.moderation.blocks import Blocks

_GAMES, _LATELY = 50, 30 * DAY


@dataclass
class Opponents:
    _directory: Directory
    _accounts: AccountStore
    _blocks: Blocks

    def of(self, player_id: str) -> list[Account]:
        """The latest comes first. Whom the player has blocked is left out, as are the banned."""
        paging = Paging(_GAMES, since=now() - _LATELY)
        games = self._directory.of_player(player_id, {"playing", "finished"}, None, paging).games
        tables = (ids for each in games if player_id in (ids := each.game.player_ids))
        left_out = {player_id, *self._blocks.of(player_id)}
        met = dict.fromkeys(each for ids in tables for each in ids if each not in left_out)
        return [each for each in map(self._accounts.load, met) if each and not each.banned]
