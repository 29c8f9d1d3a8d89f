"""Bots that play only in the arena: two styles of the search, and one that it does not model."""

from domain.bots import normal
from domain.bots.bot import Bot, Lead
from domain.bots.playouts import playout_for
from domain.bots.playouts.playout import CARELESS, SKILLED
from domain.orders import CometOrder
from domain.views import Observation

_WHEN_STUCK = CometOrder(when_stuck=True)
_DOWN_TO_THREE = CometOrder(opponent_down_to=3, hand_down_to=3)


def _skilled(seen: Observation) -> Lead:
    playout = playout_for(seen)
    lead = playout.lead_in(SKILLED)
    return lead._replace(order=playout.skilled_order(lead))


def _careless(seen: Observation) -> Lead:
    return playout_for(seen).lead_in(CARELESS)._replace(order=_WHEN_STUCK)


def _long_suit(seen: Observation) -> Lead:
    """A pot, or else low from the longest suit."""
    variant = seen.variant
    cards = [card for card in seen.hand if card not in variant.comets] or seen.hand
    if variant.is_pot_open(seen.played) and (pots := [it for it in cards if it in seen.pots]):
        return Lead(pots[-1], order=_DOWN_TO_THREE)
    suits = [card[1] for card in cards]
    card = min(cards, key=lambda card: (-suits.count(card[1]), variant.ranks.index(card[0])))
    return Lead(card, order=_DOWN_TO_THREE)


YARDSTICKS = {
    "careless": Bot(_careless, lambda _: _WHEN_STUCK),
    "long_suit": Bot(_long_suit, lambda _: _DOWN_TO_THREE),
    "skilled": Bot(_skilled, normal.opening_order),
}
