"""Random guesses at the unseen cards. A guess, or world, agrees with all that the seat has seen.

The unseen cards are kept in one row of places: each rival's hand, then the undealt cards. Cards are
swapped at random, but never into the hand of a seat that has passed on their rank. This makes all
possible guesses about equally likely.
"""

from typing import NamedTuple

from domain.bots.jit import Ints, jitable
from domain.bots.playouts.playout import Playout

_FIRST_SWEEPS = 10


class Row(NamedTuple):
    """For each place: its card's weight, its seat, and the weights that it cannot hold, as bits."""

    cards: list[int]
    seats: list[int]
    """Undealt cards have no seat, so this list may be shorter than the other two."""
    banned: list[int]


def first_row(playout: Playout) -> Row:
    seen = playout.observation
    known = {*seen.hand, *seen.played}
    unseen = [card for card in seen.variant.pack if card not in known]
    plain = [card for card in unseen if card not in seen.variant.comets]
    bans = [sum({playout.weight(card) for card in plain if card[0] in each}) for each in seen.lacks]
    rivals = [seat for seat in range(len(seen.card_counts)) if seat != seen.seat]
    seats = [seat for seat in rivals for _ in range(seen.card_counts[seat])]
    banned = [bans[seat] for seat in seats] + [0] * (len(unseen) - len(seats))
    return Row(_one_that_fits(list(map(playout.weight, unseen)), banned), seats, banned)


def _one_that_fits(weights: list[int], banned: list[int]) -> list[int]:
    """A first arrangement in which no card is in a place where it is ruled out.

    This is bipartite matching by augmenting paths. A solution exists, because the real hands are
    one.
    """
    row, empty = [0] * len(banned), list(range(len(banned)))

    def put(weight: int, tried: set[int]) -> bool:
        for place in empty:
            if not weight & banned[place]:
                empty.remove(place)
                row[place] = weight
                return True
        for place, ban in enumerate(banned):
            if place not in tried and not weight & ban:
                tried.add(place)
                if put(row[place], tried):
                    row[place] = weight
                    return True
        return False

    for weight in weights:
        put(weight, set())
    return row


def draw(cards: Ints, seats: Ints, banned: Ints, seed: int, worlds: Ints) -> None:
    """Adds the rivals' packed hands to each of `worlds`, which is a row of hands by seat."""
    for world in range(len(worlds)):
        for _ in range(1 if world else _FIRST_SWEEPS):
            seed = _sweep(cards, banned, seed)
        for place in range(len(seats)):
            worlds[world, seats[place]] += cards[place]


@jitable
def _sweep(cards: Ints, banned: Ints, seed: int) -> int:
    """Tries to swap each card with one at or before it. With no bans, that is a fair shuffle."""
    for here in range(len(cards)):
        seed = _next_seed(seed)
        there = _below(here + 1, seed)
        if not (cards[there] & banned[here] or cards[here] & banned[there]):
            cards[here], cards[there] = cards[there], cards[here]
    return seed


@jitable
def _next_seed(seed: int) -> int:
    """POSIX's `drand48`. Unlike a library's generator, it is the same in every release."""
    return (seed * 0x5DEECE66D + 11) & (1 << 48) - 1


@jitable
def _below(limit: int, seed: int) -> int:
    return (seed >> 16) * limit >> 32
