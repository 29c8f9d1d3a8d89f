"""What an agent sees and does, as numbers. Training and play share it, so that they agree."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from domain.bots import normal
from domain.bots.bot import Lead
from domain.bots.jit import Ints
from domain.bots.playouts import playout_for
from domain.bots.training import steps
from domain.cards import Card
from domain.orders import NO_ORDER, CometOrder
from domain.variants import Variant
from domain.views import Observation

Numbers = dict[str, Any]
"""The arrays `observation` and `action_mask`."""


class Encoding:
    def __init__(self, variant: Variant, seats: int) -> None:
        self.variant, self.seats = variant, seats
        blank = Observation(variant, 0, (), (), (), variant.stakes, ())
        self.playout = playout = playout_for(blank)
        alike = {playout.weight(card): card for card in variant.pack}
        weights = sorted(alike)
        self.kinds = [alike[weight] for weight in weights]
        """One card for each that plays differently. Where runs ignore suits, one for each rank."""
        self.most = 1 if variant.suited else 15
        """A weight times this masks its count in a packed hand."""
        self.leads = [Lead(card) for card in self.kinds]
        if not variant.comet_stops:
            self.leads += [Lead(variant.comets[0], rank) for rank in variant.ranks]
        self.orders = [
            normal.opening_order(blank),
            NO_ORDER,
            CometOrder(hand_down_to=52),
            CometOrder(when_stuck=True) if variant.suited else CometOrder((), 2, 2),
            CometOrder(opponent_down_to=1, hand_down_to=2),
            CometOrder(opponent_down_to=2, hand_down_to=4),
        ]
        self._weights = np.array(weights, np.int64)
        self._rows = 1 + seats * (1 if variant.suited else 2)
        self.size = self._rows * len(alike) + seats + len(variant.stakes)
        """The length of an observation."""
        self._comet = weights.index(playout.weight(variant.comets[0]))
        kinds = [weights.index(playout.weight(each.card)) for each in self.leads]
        self._kind_led = np.repeat(kinds, len(self.orders))
        self._needs_no_comet = np.resize([1] + [0] * (len(self.orders) - 1), len(self._kind_led))

    @property
    def actions(self) -> int:
        return len(self._kind_led)

    def lead(self, action: int) -> Lead:
        lead, order = divmod(action, len(self.orders))
        return self.leads[lead]._replace(order=self.orders[order])

    def numbers(
        self,
        state: Ints,
        seat: int,
        dealt: ArrayLike,
        pots: Sequence[int],
        count_cards: Callable[..., None] = steps.count_cards,
    ) -> Numbers:
        """`dealt` is how many cards each seat began with, round the table from this one."""
        vector, cells = np.empty(self.size, np.float32), self._rows * len(self.kinds)
        counts = vector[:cells].reshape(self._rows, -1)
        count_cards(state, seat, self._weights, self.most, counts)
        played = np.add.reduce(counts[1 : 1 + self.seats], 1)
        vector[cells : cells + self.seats] = np.subtract(dealt, played)
        vector[cells + self.seats :] = pots
        allowed = counts[0].take(self._kind_led) > 0
        if not counts[0, self._comet]:
            allowed &= self._needs_no_comet > 0
        return {"observation": vector, "action_mask": allowed.view(np.int8)}

    def card_in(self, hand: Sequence[Card], kind: Card) -> Card | None:
        weight = self.playout.weight
        return next((card for card in hand if weight(card) == weight(kind)), None)


encoding_of = lru_cache(maxsize=64)(Encoding)
