"""Ratings, by finishing place in rated games. `docs/history.md` gives the reasons for the rules.

A change to these rules needs a new `RULES_VERSION` in `service/history/projection_store.py`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from math import floor

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

from domain.events import CardPlayed, Event
from domain.moments import DAY, millis
from domain.settings import STAND_IN
from domain.state import Game

_START, _START_SIGMA = 1500.0, 100.0
_MODEL = BradleyTerryFull(_START, _START_SIGMA, beta=123, tau=1.5, gamma=lambda *_: 1)
"""With this `beta` a difference in skill means what it does in Elo: 70 points win 60% of games.

`gamma` is 1 so that sigma shrinks as fast as the results warrant.
"""
_GAMES_A_DAY = 3
_OUTCLASSED = 200
"""A result against an account whose skill is this much lower does not count."""
_PROVISIONAL_GAMES = 10
_BEGINNER_POINTS = 1250
"""A result against a provisional account counts only for a player who is rated below this."""
_BEGINNER_CEILING = 1300
"""Such results lift nobody above this, however many seats the table has."""
_LEAVERS_FLOOR = 500.0
"""Leaving lowers no skill below this. Players who all leave would otherwise sink without end."""
_WON, _TIED, _LOST = 2, 1, 0
"""A rival's rank in the model, where lower is better and the player's own is `_TIED`."""


class Rating(Struct, frozen=True, array_like=True):
    skill: float = _START
    sigma: float = _START_SIGMA
    games: int = 0
    day: int = 0
    met: dict[str, int] = {}
    """How many rated games the player has had on that day with each other account."""

    @property
    def points(self) -> float:
        """A cautious estimate, so that a few lucky games do not top the leaderboard."""
        return self.skill - 3 * self.sigma

    @property
    def is_provisional(self) -> bool:
        return self.games < _PROVISIONAL_GAMES


_BOT = Rating(_START, sigma=10, games=_PROVISIONAL_GAMES)


def rounded(points: float) -> int:
    """The rating that people see. A half goes up, as it does in the leaderboard's script."""
    return floor(points + 0.5)


def abandoned_seats(game: Game, events: Iterable[Event]) -> set[int]:
    """The players' seats that ended on autopilot, or left too many of their leads to the server.

    Too many is over a third, and more than one. So it is no use to take the seat back just before
    the end, or to let the clock run out instead of leaving.
    """
    leads = [each for each in events if isinstance(each, CardPlayed) and each.how == "lead"]
    made = Counter(each.seat for each in leads if each.by == "player")
    missed = Counter(each.seat for each in leads if each.by in ("bot", "timeout"))
    return {
        number
        for number, seat in enumerate(game.seats)
        if seat and seat.player_id
        if seat.autopilot or missed[number] > max(1, (made[number] + missed[number]) / 3)
    }


def rate(game: Game, abandoned: Collection[int], before: Mapping[str, Rating]) -> dict[str, Rating]:
    """The ratings of a finished game's players, by id, after it."""
    if any(seat and seat.bot not in (None, STAND_IN) for seat in game.seats):
        return dict(before)  # release 1.1.0 let the opener of a rated table choose its bots
    day, ids = millis(game.at) // DAY, [seat and seat.player_id for seat in game.seats]
    ratings = [before[each] if each else _BOT for each in ids]
    # A bot played an abandoned seat, so beating it is worth no more than beating a bot.
    rivals = [
        replace(each, skill=min(each.skill, _BOT.skill)) if seat in abandoned else each
        for seat, each in enumerate(ratings)
    ]
    after = {}
    for seat, player_id in enumerate(ids):
        if not player_id:
            continue
        own, others = ratings[seat], [each for each in range(len(ids)) if each != seat]
        met = Counter(own.met if own.day >= day else {})
        met.update(each for each in game.player_ids if each != player_id)
        if seat in abandoned:
            new = _after_leaving(own, [rivals[each] for each in others])
        elif within_cap := [each for each in others if met[ids[each] or ""] <= _GAMES_A_DAY]:
            counted = [
                each
                for each in within_cap
                if not ids[each] or _counts(own, ratings[each], each in abandoned)
            ]
            new = _after_playing(own, game.chips, seat, {each: rivals[each] for each in counted})
        else:
            new = own
        after[player_id] = replace(new, day=max(day, own.day), met=dict(met))
    return after


def _counts(own: Rating, other: Rating, has_left: bool) -> bool:
    """It does not depend on who won, so leaving a result out favours nobody."""
    if other.is_provisional and (has_left or own.points >= _BEGINNER_POINTS):
        return False
    return own.skill - other.skill <= _OUTCLASSED


def _after_leaving(own: Rating, rivals: Iterable[Rating]) -> Rating:
    """Sigma stays, because leaving shows nothing of how well the player plays."""
    lost = _updated(own, [(each, _LOST) for each in rivals])
    skill = max(lost.skill, min(own.skill, _LEAVERS_FLOOR))
    return replace(own, skill=skill, games=own.games + 1)


def _after_playing(
    own: Rating, chips: tuple[int, ...], seat: int, rivals: Mapping[int, Rating]
) -> Rating:
    """A game with no result still adds to `games`, or newcomers could stay provisional for ever."""
    mine = chips[seat]
    results = [
        (rival, _WON if mine > chips[each] else _LOST if mine < chips[each] else _TIED)
        for each, rival in rivals.items()
    ]
    new = _updated(own, results)
    proven = _updated(own, [(rival, rank) for rival, rank in results if not rival.is_provisional])
    if (excess := new.points - max(proven.points, _BEGINNER_CEILING)) > 0:
        new = replace(new, skill=new.skill - excess)
    if mine == min(chips) and new.points > own.points:  # a shared last place could gain
        new = own
    return replace(new, games=own.games + 1)


def _updated(own: Rating, results: Collection[tuple[Rating, int]]) -> Rating:
    if not results:
        return own
    teams = [[_MODEL.rating(each.skill, each.sigma)] for each, _ in [(own, _TIED), *results]]
    new = _MODEL.rate(teams, [_TIED, *(float(rank) for _, rank in results)])[0][0]
    return replace(own, skill=new.mu, sigma=new.sigma)
