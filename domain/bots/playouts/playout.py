"""What the playouts of all variants share. A playout simulates the rest of a deal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from domain.bots.bot import Lead
from domain.bots.jit import jitable
from domain.cards import Card
from domain.orders import CometOrder
from domain.views import Observation

EASY, NORMAL, SKILLED, CARELESS = STYLES = range(4)
"""The styles in which a seat can play in a playout.

The first two are the bots of those names. A skilled seat plans ahead, and a careless one leads any
card.
"""


class Order(NamedTuple):
    """A `CometOrder` in integers. A condition that is not set is 0."""

    after: int
    opponent_down_to: int
    hand_down_to: int
    when_stuck: int


class Terms(NamedTuple):
    """What compiled code needs of a `Variant`. Each field is the variant's of the same name."""

    comet_stops: bool
    comet_shuts_pots: bool
    comet_interrupts: bool
    penalty: int
    comet_penalty: int
    comet_finish: int


class PackedLead(NamedTuple):
    card: int
    rank: int
    """The weight of what the card counts as. It differs from `card` only for a comet."""
    order: Order


_read_terms = attrgetter(*Terms._fields)


class Playout(ABC):
    """Turns what a seat sees into the integers that a playout works on.

    Each card has a weight, which is a power of two. A packed hand is the sum of its cards' weights.
    """

    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.terms = Terms._make(_read_terms(observation.variant))

    def pack(self, cards: Iterable[Card]) -> int:
        return sum(map(self.weight, cards))

    def pack_order(self, order: CometOrder) -> Order:
        limits = order.opponent_down_to or 0, order.hand_down_to or 0
        return Order(self.pack(order.after), *limits, int(order.when_stuck))

    def pack_lead(self, lead: Lead) -> PackedLead:
        return PackedLead(self.weight(lead.card), self.rank(lead), self.pack_order(lead.order))

    @abstractmethod
    def weight(self, card: Card) -> int: ...

    @abstractmethod
    def rank(self, lead: Lead) -> int:
        """The weight of what the led card counts as."""

    @abstractmethod
    def leads(self) -> list[Lead]:
        """The seat's possible leads. Of several that have the same effect, only one is listed."""

    @abstractmethod
    def lead_in(self, style: int) -> Lead:
        """The lead that a playout would make here for a seat of this style."""

    @abstractmethod
    def skilled_order(self, lead: Lead) -> CometOrder:
        """The standing order that a skilled seat sets with this lead."""

    @abstractmethod
    def table(self, orders: Sequence[CometOrder]) -> tuple[object, ...]:
        """All that is the same in every playout. `orders` is the rivals' orders, by style."""


@jitable
def payment(terms: Terms, worth: int, has_comet: bool) -> int:
    return worth * terms.penalty * (terms.comet_penalty if has_comet else 1)


@jitable
def any_of(bits: int, salt: int) -> int:
    """One of the set bits, picked pseudo-randomly by the salt, or 0 if none is set."""
    for _ in range(salt % 1021 * bits.bit_count() // 1021):
        bits &= bits - 1
    return bits & -bits
