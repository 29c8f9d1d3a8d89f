"""Standing orders, which tell the server in advance when to play a seat's comet."""

from msgspec import Struct

from domain.cards import Hand
from domain.moves import can_pass, how_playable
from domain.state import Game


class CometOrder(Struct, frozen=True, omit_defaults=True):
    """A seat's private standing order. Any one condition is enough to play the comet."""

    after: Hand = ()
    opponent_down_to: int | None = None
    hand_down_to: int | None = None
    when_stuck: bool = False


NO_ORDER = CometOrder()


def fires(order: CometOrder, game: Game, seat: int) -> bool:
    """Whether the order says to play this seat's comet now. It never makes the seat's own lead."""
    deal, variant = game.current_deal, game.variant
    hand = deal.hands[seat]
    comets = variant.comets_in(hand)
    if not (comets and variant.comet_interrupts):
        return False
    if how_playable(game, seat, comets[0]) in (None, "lead"):
        return False
    holds_next = deal.needs is not None and bool(variant.followers(hand, deal.needs))
    fewest = min(len(other) for number, other in enumerate(deal.hands) if number != seat)
    return (
        (deal.played[-1] in order.after and not holds_next)
        or fewest <= (order.opponent_down_to or 0)
        or len(hand) <= (order.hand_down_to or 0)
        or (order.when_stuck and (deal.needs is None or can_pass(game, seat)))
    )
