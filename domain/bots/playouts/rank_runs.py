"""Playouts for `french` and `american`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.bots.bot import Lead
from domain.bots.jit import Ints, jitable
from domain.bots.playouts.playout import (
    CARELESS,
    EASY,
    NORMAL,
    Order,
    PackedLead,
    Playout,
    Terms,
    payment,
)
from domain.bots.playouts.rank_hands import COMET, KING, RANKS, digit, size, worth
from domain.bots.playouts.rank_leads import careless_lead, easy_lead, normal_lead, skilled_lead
from domain.cards import Card
from domain.orders import CometOrder
from domain.variants import Variant


class Table(NamedTuple):
    seat: int
    orders: tuple[Order, ...]
    live: int
    """The unplayed cards, except the ranks that every seat has passed on."""
    terms: Terms
    bonuses: int
    """Packed like a hand: each digit is the chips for one card of that digit."""
    penalties: int
    """Packed in the same way."""


class RankRuns(Playout):
    def weight(self, card: Card) -> int:
        return _weights(self.observation.variant)[card]

    def rank(self, lead: Lead) -> int:
        return RANKS[lead.as_rank or lead.card[0]]

    def leads(self) -> list[Lead]:
        variant, leads = self.observation.variant, []
        for weight, card in {self.weight(card): card for card in self.observation.hand}.items():
            names_a_rank = weight == COMET and not variant.comet_stops
            leads += [Lead(card, rank) for rank in variant.ranks] if names_a_rank else [Lead(card)]
        return leads

    def lead_in(self, style: int) -> Lead:
        hand, (_, penalties) = self.observation.hand, packed_chips(self.observation.variant)
        weight = lead_of(style, self.pack(hand), self._live(), penalties)
        return Lead(next(card for card in hand if self.weight(card) == weight))

    def skilled_order(self, lead: Lead) -> CometOrder:
        """A comet that stops the run is saved, since going out on it doubles the payments."""
        if self.observation.variant.comet_stops:
            return CometOrder(opponent_down_to=2, hand_down_to=2)
        return CometOrder(when_stuck=True)

    def table(self, orders: Sequence[CometOrder]) -> Table:
        seat, variant = self.observation.seat, self.observation.variant
        rules = self.terms, *packed_chips(variant)
        return Table(seat, tuple(map(self.pack_order, orders)), self._live(), *rules)

    def _live(self) -> int:
        seen = self.observation
        dead = sum(15 * RANKS[rank] for rank in set(seen.lacks[0]).intersection(*seen.lacks))
        return (sum(_weights(seen.variant).values()) - self.pack(seen.played)) & ~dead


@lru_cache(maxsize=256)
def packed_chips(variant: Variant) -> tuple[int, int]:
    """The variant's bonuses and penalties, packed."""
    cards = {weight: card for card, weight in _weights(variant).items()}.items()
    return (
        sum(weight * variant.bonuses.get(card, 0) for weight, card in cards),
        sum(weight * variant.penalties.get(card[0], 1) for weight, card in cards),
    )


@lru_cache(maxsize=256)
def _weights(variant: Variant) -> dict[Card, int]:
    return {card: COMET if card in variant.comets else RANKS[card[0]] for card in variant.pack}


@jitable
def play(table: Table, hands: Ints, styles: Ints, first: PackedLead) -> int:
    """The chips that the seat wins from this lead to the end of the deal. It uses up `hands`.

    It ignores an order's `after` condition, because a packed hand does not record suits.
    """
    me = seat = table.seat
    card, rank, live, won = first.card, first.rank, table.live, 0
    while True:
        hands[seat] -= card
        live -= card
        won += digit(table.bonuses, card) * (len(hands) - 1 if seat == me else -1)
        if not hands[seat]:
            return won + settlement(table.terms, table.penalties, hands, me) * (
                table.terms.comet_finish if card == COMET else 1
            )
        if rank >= KING or (card == COMET and table.terms.comet_stops):
            card = 0
        else:
            rank *= 16
            seat, card = _follower(table, hands, styles, first.order, seat, rank)
            if not card:
                live &= ~(15 * rank)
        if not card:
            # A comet is led only when the hand has nothing else, so its rank does not matter.
            card = rank = lead_of(styles[seat], hands[seat], live, table.penalties)


@jitable
def lead_of(style: int, hand: int, live: int, penalties: int) -> int:
    if style == EASY:
        return easy_lead(hand)
    if style == NORMAL:
        return normal_lead(hand)
    if style == CARELESS:
        return careless_lead(hand, live - hand)
    return skilled_lead(hand, live - hand, penalties)


@jitable
def _follower(
    table: Table, hands: Ints, styles: Ints, own_order: Order, seat: int, rank: int
) -> tuple[int, int]:
    """The seat that plays this rank and its card. If all pass, the same seat and 0."""
    for _ in range(len(hands)):
        holds_rank = hands[seat] & 15 * rank
        if hands[seat] >= COMET:
            order = own_order if seat == table.seat else table.orders[styles[seat]]
            if plays_comet(order, hands, seat, holds_rank):
                return seat, COMET
        if holds_rank:
            return seat, rank
        seat = seat + 1 if seat + 1 < len(hands) else 0
    return seat, 0


@jitable
def plays_comet(order: Order, hands: Ints, holder: int, holds_rank: int) -> bool:
    if order.when_stuck and not holds_rank:
        return True
    for seat in range(len(hands)):
        if size(hands[seat]) <= (order.hand_down_to if seat == holder else order.opponent_down_to):
            return True
    return False


@jitable
def settlement(terms: Terms, penalties: int, hands: Ints, me: int) -> int:
    if hands[me]:
        return -_payment(terms, penalties, hands[me])
    chips = 0
    for hand in hands:
        chips += _payment(terms, penalties, hand)
    return chips


@jitable
def _payment(terms: Terms, penalties: int, hand: int) -> int:
    return payment(terms, worth(hand, penalties), hand >= COMET)
