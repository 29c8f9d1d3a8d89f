"""One table at which deals are played for training. Each is the first deal of a new game."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from domain.bots import BOTS, compiled
from domain.bots.bot import Lead
from domain.bots.playouts.playout import EASY, NORMAL, PackedLead
from domain.bots.playouts.rank_runs import packed_chips
from domain.bots.playouts.suit_hands import are_pots_open
from domain.bots.training.encoding import Encoding, Numbers
from domain.bots.training.steps import (
    ASKED,
    CHIPS,
    HANDS,
    ORDERS,
    OVER,
    PASSED,
    PLAYED,
    ROWS,
    STYLES,
)
from domain.cards import Hand
from domain.settings import Level
from domain.views import Observation

_STYLES = {"easy": EASY, "normal": NORMAL}


class TrainingTable:
    def __init__(self, encoding: Encoding, levels: Sequence[Level | None]) -> None:
        """A seat with no level is an agent's. It starts a deal with `normal`'s standing order."""
        self._encoding, self._levels = encoding, levels
        variant, playout, seats = encoding.variant, encoding.playout, encoding.seats
        stakers = seats if variant.staked_by == "everyone" else 1
        self._pots = {card: stakers * chips for card, chips in variant.stakes.items()}
        self._pot_weights = list(
            zip(map(playout.weight, self._pots), self._pots.values(), strict=True)
        )
        self._comet = playout.weight(variant.comets[0])
        payouts = self._pots.values() if variant.suited else packed_chips(variant)
        self._rules = np.array([*playout.terms, *payouts], np.int64)
        self._play = compiled.step_suit_runs if variant.suited else compiled.step_rank_runs
        self._actions = [playout.pack_lead(encoding.lead(each)) for each in range(encoding.actions)]
        self.pack = np.array([playout.weight(card) for card in variant.pack], np.int64)
        """The weight of each card."""
        self._sizes = [variant.hand_sizes(seats, eldest) for eldest in range(seats)]
        self._dealt = [np.array(each * 2, np.float32) for each in self._sizes]
        self._starts = [np.array([0, *accumulate(each[:-1])]) for each in self._sizes]
        self._openings = [self._opening(eldest) for eldest in range(seats)]
        self._eldest, self._state = 0, self._openings[0]
        self.leader = OVER
        """The agent who must lead."""

    @property
    def chips(self) -> list[int]:
        """What each seat has won or lost in this deal, with its stake."""
        return list(self._state[CHIPS].tolist())

    def deal(self, weights: np.ndarray, eldest: int) -> None:
        """Seat 0 gets the first of these cards, seat 1 the next, and so on."""
        self._eldest, self._state = eldest, self._openings[eldest].copy()
        dealt = weights[: self._encoding.variant.cards_dealt[self._encoding.seats]]
        np.add.reduceat(dealt, self._starts[eldest], out=self._state[HANDS])
        self.leader = self._play(self._rules, self._state, eldest, 0, 0)
        self._let_searching_bots_lead()

    def step(self, action: int) -> bool:
        """Returns false, and changes nothing, if the leader's mask does not allow the action."""
        lead, most = self._actions[action], self._encoding.most
        hand, is_usual = (
            self._state.item(HANDS, self.leader),
            not action % len(self._encoding.orders),
        )
        if not (hand & most * lead.card and (is_usual or hand & most * self._comet)):
            return False
        self._lead(lead)
        self._let_searching_bots_lead()
        return True

    def numbers(self, seat: int) -> Numbers:
        dealt = self._dealt[self._eldest][seat : seat + self._encoding.seats]
        return self._encoding.numbers(
            self._state, seat, dealt, self._open_pots(), compiled.count_cards
        )

    def _opening(self, eldest: int) -> np.ndarray:
        variant, playout, seats = self._encoding.variant, self._encoding.playout, len(self._levels)
        state = np.zeros((ROWS, seats), np.int64)
        stakers = slice(None) if variant.staked_by == "everyone" else eldest - 1
        state[CHIPS, stakers] = -sum(variant.stakes.values())
        for seat, level in enumerate(self._levels):
            order = BOTS[level or "normal"].opening_order(playout.observation)
            state[STYLES, seat] = _STYLES.get(level or "", ASKED)
            state[ORDERS:, seat] = playout.pack_order(order)
        return state

    def _lead(self, lead: PackedLead) -> None:
        self._state[ORDERS:, self.leader] = lead.order
        self.leader = self._play(self._rules, self._state, self.leader, lead.card, lead.rank)

    def _open_pots(self) -> list[int]:
        """A pot that can no longer be won counts as empty."""
        unplayed = sum(self._state[HANDS].tolist())
        is_open = are_pots_open(self._encoding.playout.terms, unplayed)
        return [chips if is_open and unplayed & card else 0 for card, chips in self._pot_weights]

    def _let_searching_bots_lead(self) -> None:
        while self.leader != OVER and (level := self._levels[self.leader]):
            lead: Lead = BOTS[level].lead(self._observation(self.leader))
            self._lead(self._encoding.playout.pack_lead(lead))

    def _observation(self, seat: int) -> Observation:
        """Where runs ignore suits, the table keeps none, and so any are filled in."""
        variant, playout = self._encoding.variant, self._encoding.playout
        unused, most = list(variant.pack), self._encoding.most

        def cards(packed: int) -> Hand:
            found = []
            for card in list(unused):
                if packed & most * playout.weight(card):
                    packed -= playout.weight(card)
                    unused.remove(card)
                    found.append(card)
            return tuple(found)

        hand, played = (
            cards(self._state.item(HANDS, seat)),
            list(map(cards, self._state[PLAYED].tolist())),
        )
        counts = (
            size - len(it) for size, it in zip(self._sizes[self._eldest], played, strict=True)
        )
        lacks = (
            "".join(it for it in variant.ranks if passed & playout.weight(it + "S"))
            for passed in self._state[PASSED].tolist()
        )
        return Observation(
            variant, seat, hand, tuple(counts), sum(played, ()), self._pots, tuple(lacks)
        )
