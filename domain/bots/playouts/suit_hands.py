"""Hands of the base game, packed so that a whole run is computed in one step.

Each card is one bit, and an unused bit follows every ace and the comet. Among the unplayed cards a
run is then a sequence of adjacent 1 bits. Adding the lead's bit to the unplayed cards carries
through that sequence and clears it, which gives the run.
"""

from domain.bots.jit import jitable
from domain.bots.playouts.playout import Terms
from domain.cards import Card
from domain.variants import PYRSTOTAHTI


def _lay_out() -> dict[Card, int]:
    bits, bit = {}, 1
    for card in PYRSTOTAHTI.pack:
        bits[card] = bit
        bit <<= 2 if PYRSTOTAHTI.stop_at(card, None, ()) else 1
    return bits


BITS = _lay_out()
COMET = BITS[PYRSTOTAHTI.comets[0]]
_POT_CARDS = tuple(BITS[card] for card in PYRSTOTAHTI.stakes)

Pots = tuple[int, ...]
"""The chips in each pot, in the order of the variant's stakes."""


@jitable
def run_from(lead: int, unplayed: int) -> int:
    return ((unplayed + lead) ^ unplayed) & unplayed


@jitable
def highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


@jitable
def are_pots_open(terms: Terms, unplayed: int) -> bool:
    return unplayed & COMET != 0 or not terms.comet_shuts_pots


@jitable
def chips_in_pots(cards: int, pots: Pots) -> int:
    chips = 0
    for place in range(len(_POT_CARDS)):
        if cards & _POT_CARDS[place]:
            chips += pots[place]
    return chips
