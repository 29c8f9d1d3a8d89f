"""How a seat of each style leads in the base game. It uses only its hand and what is public.

A run that ends on the leader's own card is a sure stop: the seat leads again. One that ends on a
rival's card is a loser. A hand with one loser can still go out, by leading it last.
"""

from domain.bots.jit import jitable
from domain.bots.playouts.playout import Order, Terms, any_of
from domain.bots.playouts.suit_hands import (
    BITS,
    COMET,
    Pots,
    are_pots_open,
    chips_in_pots,
    run_from,
)
from domain.variants import PYRSTOTAHTI

_BY_RANK = tuple(
    sum(bit for card, bit in BITS.items() if card[0] == rank) & ~COMET for rank in PYRSTOTAHTI.ranks
)

# The points that a skilled seat gives a lead. They were fitted to simulated deals.
_OWN_CARD = 4
_RIVALS_CARD = -3
_CHIP_FROM_A_POT = 32
_SURE_STOP_ON_THE_WAY_OUT = 25
_FORCING_OWN_COMET = -200
_CARD_BELOW = -10
"""A rival who leads one of these plays the run for the seat, so it can afford to wait."""
_MOST_CARDS_BELOW = 4


@jitable
def easy_lead(hand: int) -> int:
    for rank in _BY_RANK:
        cards = hand & rank
        if cards:
            return cards & -cards
    return COMET


@jitable
def normal_lead(hand: int, unplayed: int) -> int:
    """Prefers a sure stop, then a run with more own cards than others'."""
    best, best_score, rest = COMET, -99, hand & ~COMET
    while rest:
        lead = rest & -rest
        run = run_from(lead, unplayed)
        score = 3 * (run & hand).bit_count() - run.bit_count()
        score += 32 if _is_sure_stop(run, hand) else 0
        if score > best_score:
            best, best_score = lead, score
        rest &= ~run
    return best


@jitable
def careless_lead(hand: int, unplayed: int) -> int:
    return any_of(hand & ~COMET, unplayed) or COMET


@jitable
def skilled_lead(hand: int, unplayed: int, pots: Pots, terms: Terms) -> int:
    """Takes pots, and saves its sure stops until they take it all the way out."""
    losers = _losers(hand, unplayed)
    if losers == 0:
        return _best_without_losers(hand, unplayed, pots, terms)
    can_go_out = losers <= (2 if hand & COMET and terms.comet_interrupts else 1)
    best, best_score, rest = COMET, -9999, hand & ~COMET
    while rest:
        lead = rest & -rest
        run = run_from(lead, unplayed)
        score = _OWN_CARD * (run & hand).bit_count() + _RIVALS_CARD * (run & ~hand).bit_count()
        if are_pots_open(terms, unplayed):
            score += _CHIP_FROM_A_POT * chips_in_pots(run & hand, pots)
        if run & hand & COMET:
            score += _FORCING_OWN_COMET
        if can_go_out and _is_sure_stop(run, hand):
            score += _SURE_STOP_ON_THE_WAY_OUT
        else:
            score += _CARD_BELOW * min(_rivals_cards_below(lead, hand, unplayed), _MOST_CARDS_BELOW)
        if score > best_score:
            best, best_score = lead, score
        rest &= ~run
    return best


@jitable
def skilled_order(lead: int, hand: int, unplayed: int) -> Order:
    """Cuts a loser short with the comet if the rest of the hand can then go out."""
    run = run_from(lead, unplayed)
    left = hand & ~run
    if not _is_sure_stop(run, hand) and _losers(left, unplayed & ~run) <= 1:
        return Order(0, 1, left.bit_count(), 0)
    return Order(0, 1, 2, 0)


@jitable
def _best_without_losers(hand: int, unplayed: int, pots: Pots, terms: Terms) -> int:
    """The last run ends the deal, so one gap in the hand need not be filled by the rivals.

    Leading from above the widest gap saves that one for last, and the rivals pay for its cards.
    """
    best, best_score, rest = COMET, -1, hand & ~COMET
    while rest:
        lead = rest & -rest
        gap = _rivals_cards_below(lead, hand, unplayed)
        score = gap if lead >> gap + 1 & hand & ~COMET else 0
        if are_pots_open(terms, unplayed):
            score += chips_in_pots(run_from(lead, unplayed) & hand, pots)
        if score > best_score:
            best, best_score = lead, score
        rest ^= lead
    return best


@jitable
def _is_sure_stop(run: int, hand: int) -> bool:
    return 2 * (run & hand) > run


@jitable
def _losers(hand: int, unplayed: int) -> int:
    """Counts the runs that end on a rival's card.

    A bit added just above each of the seat's cards carries through the rivals' cards that follow.
    If it lands where no unplayed card is, that run ends on a rival's card.
    """
    theirs = unplayed & ~hand
    return (theirs + (hand << 1 & theirs) & ~unplayed).bit_count()


@jitable
def _rivals_cards_below(card: int, hand: int, unplayed: int) -> int:
    """How many cards in a row, just below this one, the rivals hold."""
    return card.bit_length() - 1 - (card - 1 & (hand | ~unplayed)).bit_length()
