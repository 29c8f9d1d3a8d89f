"""The interface that every bot implements."""

from collections.abc import Callable
from typing import NamedTuple

from domain.cards import Card, Rank
from domain.orders import NO_ORDER, CometOrder
from domain.views import Observation


class Lead(NamedTuple):
    card: Card
    as_rank: Rank | None = None
    order: CometOrder = NO_ORDER
    """The standing order for the comet that the bot wants after this lead."""


class Bot(NamedTuple):
    lead: Callable[[Observation], Lead]
    opening_order: Callable[[Observation], CometOrder]
    """The standing order at the start of a deal. It must be fast: it runs while dealing."""
    slow: bool = False
    """Whether its leads go to a separate queue, because they would delay other games."""
