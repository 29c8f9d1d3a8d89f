"""The game of the day, and the par that it is scored against."""

from msgspec.structs import replace

from domain.schedule import next_due
from domain.session import GameSession
from domain.settings import DEFAULTS, STAND_IN

SETTINGS = replace(DEFAULTS, turn_seconds=None)
"""The player has seat 0, and `STAND_IN` bots have the others."""


def par(last_seed: str) -> int:
    """The net chips of the `strong` bot in the player's seat, with the same cards."""
    session = GameSession.open("", replace(SETTINGS, pace_ms=0), last_seed, 0)
    session.seat_bots("strong", *[STAND_IN] * (SETTINGS.seats - 1))
    while due := next_due(session.game):
        session.run_due(due.kind)
    return session.game.chips[0] - SETTINGS.starting_chips
