"""Finds the leads after which a seat can go out however the unseen cards lie and the rivals play.

The playouts only follow a rule of thumb, so the review uses this exact search beside them.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from domain.cards import Card, Rank
from domain.views import Observation

LARGEST_HAND = 10
"""The work can double with each card."""


class _Win(NamedTuple):
    """Wins compare as tuples, and the greater is the better."""

    factor: int
    """What the payments are multiplied by."""
    chips: int
    """From pots, less what the rivals' cards that get played would have paid."""


def best_sure_leads(seen: Observation) -> set[tuple[Card, Rank | None]]:
    """The leads, each a card and its `as_rank`, that keep the largest of the sure wins."""
    if len(seen.hand) > LARGEST_HAND:
        return set()
    endgame, hand = _Endgame(seen), frozenset(seen.hand)
    wins = {lead: endgame.play(hand, frozenset(), *lead) for lead in endgame.leads(hand)}
    best = max(filter(None, wins.values()), default=None)
    return {lead for lead, win in wins.items() if win and win == best}


def keeps_lead(seen: Observation, card: Card, as_rank: Rank | None) -> bool:
    """Whether the seat is sure to lead again after this run, or to go out in it."""
    return _Endgame(seen).keeps_lead(card, as_rank)


class _Endgame:
    """In each method, `hand` is the seat's cards, and `shed` those that its rivals have played."""

    def __init__(self, seen: Observation) -> None:
        self._seen, self._variant = seen, seen.variant
        self._unseen = set(seen.variant.pack) - {*seen.hand, *seen.played}
        self._rivals = [seat for seat in range(len(seen.lacks)) if seat != seen.seat]
        self._rival_may_have_comet = not self._unseen.isdisjoint(seen.variant.comets)
        self._may_be_cut = seen.variant.suited and seen.variant.comet_interrupts
        self.play = cache(self._play)

    def leads(self, hand: frozenset[Card]) -> Iterator[tuple[Card, Rank | None]]:
        for card in hand:
            names_a_rank = card in self._variant.comets and not self._variant.comet_stops
            yield from ((card, rank) for rank in (self._variant.ranks if names_a_rank else [None]))

    def keeps_lead(self, card: Card, as_rank: Rank | None) -> bool:
        if self._may_be_cut and self._rival_may_have_comet:
            return False
        hand, shed = set(self._seen.hand) - {card}, frozenset[Card]()
        while hand and (needs := self._needs_after(card, as_rank)):
            if own := self._variant.followers(tuple(hand), needs):
                card = own[0]
            elif not self._variant.suited:
                return not self._rival_may_follow(needs)
            elif needs not in self._unseen:
                return True
            else:
                returns_at, shed = self._after_rivals(needs, shed)
                if returns_at not in hand:
                    return False
                card = returns_at
            hand, as_rank = hand - {card}, None
        return True

    def _play(
        self, hand: frozenset[Card], shed: frozenset[Card], card: Card, as_rank: Rank | None
    ) -> _Win | None:
        """The win that playing this card guarantees, or None if the rivals can prevent one."""
        variant, left = self._variant, hand - {card}
        gone = tuple(it for it in variant.comets if it not in hand and it not in self._unseen)
        pot = self._seen.pots.get(card, 0) if variant.is_pot_open(gone) else 0
        if not left:
            factor = variant.comet_finish if card in variant.comets else 1
            return _Win(factor, pot - variant.penalty * len(shed))
        if self._may_be_cut and self._rival_may_have_comet:
            return None
        needs = self._needs_after(card, as_rank)
        go_on = self._in_suit if variant.suited else self._in_rank
        wins = go_on(left, shed, needs) if needs else self._after_leads(left, shed)
        best = max(filter(None, wins), default=None)
        return best and best._replace(chips=best.chips + pot)

    def _after_leads(self, hand: frozenset[Card], shed: frozenset[Card]) -> Iterator[_Win | None]:
        return (self.play(hand, shed, *lead) for lead in self.leads(hand))

    def _in_suit(
        self, hand: frozenset[Card], shed: frozenset[Card], needs: Card
    ) -> Iterator[_Win | None]:
        if needs not in hand and (needs not in self._unseen or needs in shed):
            yield from self._after_leads(hand, shed)
            return
        for comet in hand.intersection(self._variant.comets) if self._may_be_cut else ():
            yield self.play(hand, shed, comet, None)
        card, shed = self._after_rivals(needs, shed)
        if card in hand:
            yield self.play(hand, shed, card, None)

    def _after_rivals(
        self, needs: Card | None, shed: frozenset[Card]
    ) -> tuple[Card | None, frozenset[Card]]:
        """What a run in a suit needs once the rivals have played on. None if it may not return."""
        while needs and needs in self._unseen and needs not in shed:
            shed, needs = shed | {needs}, self._needs_after(needs, None)
        may_go_out = any(len(shed) >= self._seen.card_counts[each] for each in self._rivals)
        return None if may_go_out else needs, shed

    def _needs_after(self, card: Card, as_rank: Rank | None) -> Card | Rank | None:
        stops = self._variant.stop_at(card, as_rank, ())
        return None if stops else self._variant.next_after(card, as_rank)

    def _in_rank(
        self, hand: frozenset[Card], shed: frozenset[Card], needs: Rank
    ) -> Iterator[_Win | None]:
        for comet in hand.intersection(self._variant.comets):
            yield self.play(hand, shed, comet, None if self._variant.comet_stops else needs)
        if followers := self._variant.followers(tuple(hand), needs):
            yield self.play(hand, shed, min(followers), None)
        elif not self._rival_may_follow(needs):
            yield from self._after_leads(hand, shed)

    def _rival_may_follow(self, rank: Rank) -> bool:
        all_passed = all(rank in self._seen.lacks[seat] for seat in self._rivals)
        is_unseen = any(card[0] == rank for card in self._unseen)
        return self._rival_may_have_comet or (is_unseen and not all_passed)
