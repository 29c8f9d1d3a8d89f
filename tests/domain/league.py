"""Whole games between accounts that lead as the server's bots do."""

from msgspec.structs import replace

from domain.bots import BOTS
from domain.commands import Play
from domain.schedule import next_due
from domain.session import GameSession
from domain.settings import DEFAULTS
from domain.shuffle import digest
from domain.views import observe
from tests.domain.table import START


def league_game(levels, seed, start=START, habits=None, **settings):
    """`levels` says by player id which bot each leads like.

    `habits` gives by player id a function of the session and the seat, which is called before every
    step of the game. If it gives true when the player is to lead, the clock runs out instead.
    """
    settings = replace(DEFAULTS, **{"seats": len(levels), "pace_ms": 0} | settings)
    session = GameSession.open(next(iter(levels)), settings, digest(str(seed)), start)
    for player_id in levels:
        session.join(player_id)
    if session.game.free_seats:
        session.fill_seats()
    while next_due(session.game):
        idle = [
            player_id
            for player_id, habit in (habits or {}).items()
            if habit(session, session.game.seat_of(player_id))
        ]
        if (player_id := session.game.awaited_player) and player_id not in idle:
            _lead(session, session.game.seat_of(player_id), levels[player_id])
        else:
            session.run_due(next_due(session.game).kind)
    return session


def _lead(session, seat, level):
    lead = BOTS[level].lead(observe(session.game, seat))
    session.move(Play(seat, lead.card, as_rank=lead.as_rank))
    session.set_order(seat, lead.order)


def _is_ending(game):
    return game.deal.number == game.settings.most_deals and not game.deal_in_play


def leaves(session, seat):
    session.leave(seat)


def leaves_and_returns_at_the_end(session, seat):
    session.set_autopilot(seat, not _is_ending(session.game))


def lets_the_clock_run_out(session, seat):
    """It takes the seat back whenever two timeouts have put it on autopilot."""
    session.set_autopilot(seat, False)
    return True


def misses_every_other_lead(session, seat):
    return not session.game.occupant(seat).timeouts


def leaves_when_last(session, seat):
    chips = session.game.chips
    if _is_ending(session.game) and chips[seat] == min(chips):
        session.leave(seat)
