"""Plays a deal on from one agent's lead to the next. It is made of the playouts' own parts.

All of a deal is in two arrays, since compiled code takes those faster than any other argument.
"""

from domain.bots.jit import Floats, Ints, jitable
from domain.bots.playouts import rank_hands, rank_runs, suit_hands, suit_runs
from domain.bots.playouts.playout import Order, Terms

HANDS, PLAYED, PASSED, CHIPS, STYLES, ORDERS = range(6)
"""The rows of `state`, which has a column for each seat. The first three hold packed cards."""
ROWS = ORDERS + len(Order._fields)
_PAYOUTS = len(Terms._fields)
"""`rules` holds the `Terms`, and from here on the pots, or the packed bonuses and penalties."""
ASKED, OVER = -1, -1
"""The style of a seat whose leads come from outside, and who leads when the deal has ended."""


def play_suit_runs(rules: Ints, state: Ints, seat: int, lead: int, rank: int) -> int:
    """Makes this lead, unless it is 0, and returns the next seat that must be asked for one."""
    terms, hands, comet, at = _terms(rules), state[HANDS], suit_hands.COMET, _PAYOUTS
    pots = rules[at], rules[at + 1], rules[at + 2], rules[at + 3], rules[at + 4]
    unplayed, holder = hands.sum(), suit_runs.holder_of(hands, comet)
    while lead or state[STYLES, seat] != ASKED:
        lead = lead or suit_runs.lead_of(state[STYLES, seat], hands[seat], unplayed, pots, terms)
        order = _order(state, holder)
        run, cut, final = suit_runs.next_run(terms, hands, unplayed, lead, holder, order)
        seat = suit_runs.holder_of(hands, suit_hands.highest(run))
        for each in range(len(hands)):
            shed = hands[each] & run
            hands[each] -= shed
            state[PLAYED, each] += shed
            if suit_hands.are_pots_open(terms, unplayed):
                state[CHIPS, each] += suit_hands.chips_in_pots(shed, pots)
        unplayed ^= run
        if final:
            for each in range(len(hands)):
                state[CHIPS, each] += suit_runs.settlement(terms, hands, each)
            return OVER
        lead = unplayed & comet if cut else 0
    return seat


def play_rank_runs(rules: Ints, state: Ints, seat: int, card: int, rank: int) -> int:
    """The same where runs ignore suits. `rank` is what the card counts as."""
    terms, hands, comet = _terms(rules), state[HANDS], rank_hands.COMET
    bonuses, penalties = rules[_PAYOUTS], rules[_PAYOUTS + 1]
    while card or state[STYLES, seat] != ASKED:
        if not card:
            card = rank = rank_runs.lead_of(state[STYLES, seat], hands[seat], 0, penalties)
        hands[seat] -= card
        state[PLAYED, seat] += card
        for each in range(len(hands)):
            state[CHIPS, each] -= rank_hands.digit(bonuses, card)
            state[CHIPS, seat] += rank_hands.digit(bonuses, card)
        if not hands[seat]:
            factor = terms.comet_finish if card == comet else 1
            for each in range(len(hands)):
                state[CHIPS, each] += factor * rank_runs.settlement(terms, penalties, hands, each)
            return OVER
        if rank >= rank_hands.KING or (card == comet and terms.comet_stops):
            card = 0
        else:
            rank *= 16
            seat, card = _follower(state, seat, rank)
    return seat


def count_cards(state: Ints, seat: int, weights: Ints, most: int, counts: Floats) -> None:
    """Writes what this seat knows: how many of each weight it holds, and each has played or passed.

    Rows of `counts` go round the table from this seat. `most` is the most that a weight can count.
    """
    seats = state.shape[1]
    for kind in range(len(weights)):
        shift = int(weights[kind]).bit_length() - 1
        counts[0, kind] = state[HANDS, seat] >> shift & most
        for place in range(seats):
            each = (seat + place) % seats
            counts[1 + place, kind] = state[PLAYED, each] >> shift & most
            if len(counts) > 1 + seats:
                counts[1 + seats + place, kind] = state[PASSED, each] >> shift & 1


@jitable
def _follower(state: Ints, seat: int, rank: int) -> tuple[int, int]:
    """The seat that plays this rank and its card. If all pass, the same seat and 0."""
    hands, comet = state[HANDS], rank_hands.COMET
    for _ in range(len(hands)):
        held = hands[seat] & 15 * rank
        if hands[seat] >= comet and rank_runs.plays_comet(_order(state, seat), hands, seat, held):
            return seat, comet
        if held:
            return seat, rank
        state[PASSED, seat] |= rank
        seat = (seat + 1) % len(hands)
    return seat, 0


@jitable
def _terms(rules: Ints) -> Terms:
    return Terms(rules[0] != 0, rules[1] != 0, rules[2] != 0, rules[3], rules[4], rules[5])


@jitable
def _order(state: Ints, seat: int) -> Order:
    own = state[ORDERS:, seat]
    return Order(own[0], own[1], own[2], own[3])
