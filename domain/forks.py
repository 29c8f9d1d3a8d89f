"""A fork: a new game that repeats another's moves up to a moment, and then goes its own way."""

from collections.abc import Iterable

from domain import commands as do
from domain import events as ev
from domain.session import GameSession
from domain.settings import Level


def fork(
    session: GameSession, player_id: str, seat: int, level: Level, source: Iterable[ev.Event]
) -> None:
    """Seats the player and the bots at a new game, and decides the source's moves again.

    A move is made whole if its first event is given. So the fork's log is a valid one of its own.
    """
    for each in range(len(session.game.seats)):
        session.apply(
            do.TakeSeat(each, player_id) if each == seat else do.TakeSeat(each, None, level)
        )

    def mover(event: ev.CardPlayed | ev.Passed) -> ev.By:
        if event.by in ("auto", "order"):
            return event.by
        return "player" if event.seat == seat else "bot"

    for event in source:
        match event:
            case ev.CardPlayed():
                session.apply(do.Play(event.seat, event.card, mover(event), event.as_rank))
            case ev.Passed():
                session.apply(do.Pass(event.seat, mover(event)))
            case ev.DealStarted():
                session.apply(do.StartDeal(tuple(hand.cards for hand in event.hands)))
            case ev.DealSettled():
                session.apply(do.Settle(session.seed(event.deal)))
    if session.game.deal_in_play:
        session.set_bots_orders()
