"""Takes the ledger's games into statistics and ratings, each exactly once and in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from domain.ratings import Rating, abandoned_seats, rate
from domain.settings import STANDARD_EDITION
from domain.statistics import tallies
from service.accounts.account import Account
from service.accounts.store import AccountStore
from service.games.repository import GameRepository
from service.games.stored import StoredGame
from service.history.ledger import Ledger
from service.history.projection_store import (
    RULES_VERSION,
    Projection,
    Projections,
    Record,
    Score,
    VariantRecord,
)

_BATCH = 50
_STEP_SECONDS = 2
"""A batch is cut short after this long, since each game may have to come from a slow archive."""
_CATCH_UP_SECONDS = 5


@dataclass
class Projector:
    _projections: Projections
    _ledger: Ledger
    _repository: GameRepository
    _accounts: AccountStore

    def __post_init__(self) -> None:
        self._lock = Lock()  # only so that this process's threads do not do the same work

    def catch_up(self) -> bool:
        """Works for a few seconds at most. Returns whether it reached the end of the ledger."""
        if not self._lock.acquire(timeout=1):
            return False
        try:
            end = monotonic() + _CATCH_UP_SECONDS
            while not self._step(self._projections.current()):
                if monotonic() > end:
                    return False
            return True
        finally:
            self._lock.release()

    def rebuild(self, only_if_outdated: bool = False) -> Iterator[int]:
        """Yields the position as it goes. A rebuild that was cut off goes on where it stopped."""
        old = self._projections.current()
        if only_if_outdated and old.name.startswith(RULES_VERSION):
            return
        standby = self._projections.standby_for(old)
        while not self._step(standby):
            yield standby.position()
        self._projections.switch(old, standby)
        while not self._step(standby):  # the games that ended during the switch
            pass
        yield standby.position()

    def show_or_hide(self, player_id: str) -> None:
        """Brings the leaderboards up to date with a ban, its lifting, or a deletion."""
        account = self._accounts.load(player_id)
        current = self._projections.current()
        for projection in (current, self._projections.standby_for(current)):
            if account is None or account.banned:
                projection.hide(player_id)
            else:
                projection.show(_scores(account, projection.records([player_id])[player_id]))

    def _step(self, projection: Projection) -> bool:
        """Takes in one batch, and returns whether that was the last."""
        position = projection.position()
        entries = self._ledger.after(position, _BATCH)
        if not entries:
            return True
        games, abandoned, end = [], {}, monotonic() + _STEP_SECONDS
        for entry in entries:
            is_finished = entry.status == "finished"
            stored = self._repository.read_through(entry.game_id) if is_finished else None
            if (
                stored
                and stored.game.rules == STANDARD_EDITION
                and not stored.game.settings.practice
            ):
                games.append(stored)
                if stored.metadata.rated:
                    events = self._repository.events(stored.game_id, 0, stored.game.seq)
                    abandoned[stored.game_id] = abandoned_seats(stored.game, events)
            if monotonic() > end:
                break
        records = projection.records(list({it for each in games for it in each.game.player_ids}))
        for stored in games:
            _add(stored, abandoned.get(stored.game_id, set()), records)
        rated = {it for each in games if each.metadata.rated for it in each.game.player_ids}
        shown = (each for each in map(self._accounts.load, rated) if each and not each.banned)
        scores = [score for each in shown for score in _scores(each, records[each.id])]
        is_stored = projection.advance(position, entry.position, records, scores)
        return is_stored and entry is entries[-1] and len(entries) < _BATCH


def _add(stored: StoredGame, abandoned: set[int], records: dict[str, Record]) -> None:
    variant, added = stored.game.settings.variant, tallies(stored.game)
    before = {each: records[each].get(variant, VariantRecord()) for each in added}
    ratings = {}
    if stored.metadata.rated and added:
        earlier = {each: it.rating or Rating() for each, it in before.items()}
        ratings = rate(stored.game, abandoned, earlier)
    for each, old in before.items():
        records[each][variant] = VariantRecord(
            old.tally + added[each], ratings.get(each, old.rating)
        )


def _scores(account: Account, record: Record) -> Iterator[Score]:
    for variant, each in record.items():
        if each.rating and each.rating.games:
            yield Score(variant, account.kind, account.id, each.rating.points)
