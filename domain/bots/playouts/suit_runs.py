"""Playouts for the base game."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.bots.bot import Lead
from domain.bots.jit import Ints, jitable
from domain.bots.playouts.playout import (
    CARELESS,
    EASY,
    NORMAL,
    SKILLED,
    Order,
    PackedLead,
    Playout,
    Terms,
    payment,
)
from domain.bots.playouts.suit_hands import (
    BITS,
    COMET,
    Pots,
    are_pots_open,
    chips_in_pots,
    highest,
    run_from,
)
from domain.bots.playouts.suit_leads import (
    careless_lead,
    easy_lead,
    normal_lead,
    skilled_lead,
    skilled_order,
)
from domain.cards import Card
from domain.orders import CometOrder
from domain.variants import PYRSTOTAHTI
from domain.views import Observation

_CARDS = {bit: card for card, bit in BITS.items()}


class Table(NamedTuple):
    seat: int
    orders: tuple[Order, ...]
    pots: Pots
    terms: Terms


class SuitRuns(Playout):
    def __init__(self, observation: Observation) -> None:
        super().__init__(observation)
        self._hand = self.pack(observation.hand)
        self._unplayed = sum(_CARDS) - self.pack(observation.played)
        self._pots = tuple(observation.pots[card] for card in PYRSTOTAHTI.stakes)

    def weight(self, card: Card) -> int:
        return BITS[card]

    def rank(self, lead: Lead) -> int:
        return BITS[lead.card]

    def leads(self) -> list[Lead]:
        return [Lead(card) for card in self.observation.hand]

    def lead_in(self, style: int) -> Lead:
        return Lead(_CARDS[lead_of(style, self._hand, self._unplayed, self._pots, self.terms)])

    def skilled_order(self, lead: Lead) -> CometOrder:
        order = skilled_order(BITS[lead.card], self._hand, self._unplayed)
        return CometOrder((), order.opponent_down_to, order.hand_down_to or None)

    def table(self, orders: Sequence[CometOrder]) -> Table:
        packed = tuple(map(self.pack_order, orders))
        return Table(self.observation.seat, packed, self._pots, self.terms)


@jitable
def play(table: Table, hands: Ints, styles: Ints, first: PackedLead) -> int:
    """The chips that the seat wins from this lead to the end of the deal. It uses up `hands`."""
    me, lead, unplayed, won = table.seat, first.card, 0, 0
    for hand in hands:
        unplayed |= hand
    holder = holder_of(hands, COMET)
    order = first.order if holder == me else table.orders[styles[holder]]
    while True:
        run, cut, final = next_run(table.terms, hands, unplayed, lead, holder, order)
        if are_pots_open(table.terms, unplayed):
            won += chips_in_pots(run & hands[me], table.pots)
        unplayed ^= run
        leader = holder_of(hands, highest(run))
        for seat in range(len(hands)):
            hands[seat] &= unplayed
        if final:
            return won + settlement(table.terms, hands, me)
        if cut and unplayed & COMET:
            lead = COMET
        else:
            lead = lead_of(styles[leader], hands[leader], unplayed, table.pots, table.terms)
            if styles[leader] == SKILLED and hands[leader] & COMET:
                order = skilled_order(lead, hands[leader], unplayed)


@jitable
def next_run(
    terms: Terms, hands: Ints, unplayed: int, lead: int, holder: int, order: Order
) -> tuple[int, int, int]:
    """Its cards, the card after which the comet is ordered, and the card that ends the deal."""
    run, cut = run_from(lead, unplayed), 0
    if unplayed & COMET and terms.comet_interrupts:
        cut = _interrupted_after(run, hands, holder, order)
        run &= 2 * cut - 1
    final = _emptying_card(run, hands)
    return run & 2 * final - 1, cut, final


@jitable
def lead_of(style: int, hand: int, unplayed: int, pots: Pots, terms: Terms) -> int:
    if style == EASY:
        return easy_lead(hand)
    if style == NORMAL:
        return normal_lead(hand, unplayed)
    if style == CARELESS:
        return careless_lead(hand, unplayed)
    return skilled_lead(hand, unplayed, pots, terms)


@jitable
def holder_of(hands: Ints, card: int) -> int:
    holder = 0
    for seat in range(len(hands)):
        if hands[seat] & card:
            holder = seat
    return holder


@jitable
def _emptying_card(run: int, hands: Ints) -> int:
    """The first card of the run that empties a hand, or 0 if none does."""
    last_cards = 0
    for hand in hands:
        if not hand & ~run:
            last_cards |= highest(hand)
    return last_cards & -last_cards


@jitable
def _interrupted_after(run: int, hands: Ints, holder: int, order: Order) -> int:
    """The card after which the holder's order plays the comet in this run, or 0 if none."""
    triggers = 0
    own: int = hands[holder]
    for seat in range(len(hands)):
        limit = order.hand_down_to if seat == holder else order.opponent_down_to
        above_limit, shed = hands[seat].bit_count() - limit, hands[seat] & run
        if above_limit <= 0:
            triggers |= run
        elif limit and shed.bit_count() >= above_limit:
            for _ in range(above_limit - 1):
                shed &= shed - 1
            triggers |= shed
    last = highest(run)
    triggers |= run & order.after & ~(own >> 1) | (last if order.when_stuck else 0)
    triggers &= ~(last & own)  # the holder leads next, and an order never leads
    return triggers & -triggers


@jitable
def settlement(terms: Terms, hands: Ints, me: int) -> int:
    if hands[me]:
        return -_payment(terms, hands[me])
    chips = 0
    for hand in hands:
        chips += _payment(terms, hand)
    return chips


@jitable
def _payment(terms: Terms, hand: int) -> int:
    return payment(terms, hand.bit_count(), hand & COMET != 0)
