"""Compares each lead that a seat made in a deal with the others it could have made.

The comparison uses only what the seat could see at the time.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from domain import events as ev
from domain.bots.jit import Ints
from domain.bots.sure_wins import best_sure_leads
from domain.cards import Card, Hand, Rank
from domain.evolve import evolve, replay
from domain.orders import CometOrder
from domain.views import Observation, observe

GUESSES = 900
_SMALLEST_MISTAKE = 0.1
"""In chips. A smaller difference says more about our model of the rivals than about the lead."""
_OTHER_ORDERS = (CometOrder(when_stuck=True), CometOrder(hand_down_to=52))
"""Each lead is also tried with these, so that a poor comet order does not count against it."""


LeadKey = tuple[Card, Rank | None]


class Alternative(Struct, frozen=True):
    """A lead that the seat had."""

    card: Card
    as_rank: Rank | None
    expected_chips: Annotated[float, Meta(description="From this lead to the end of the deal.")]
    margin: Annotated[float, Meta(description="Half of the 95% interval of `expected_chips`.")]


class ReviewedLead(Struct, frozen=True):
    """One lead. `alternatives` has every lead that there was, this one too, the best first."""

    seq: int
    card: Card
    as_rank: Rank | None
    by: ev.By
    hand: Annotated[Hand, Meta(description="Before the lead.")]
    expected_chips: float
    margin: float
    cost: Annotated[float, Meta(description="Expected chips given up against the best lead.")]
    cost_margin: Annotated[float, Meta(description="How much of `cost` may be noise.")]
    mistake: Annotated[bool, Meta(description="The cost is beyond the noise.")]
    alternatives: list[Alternative]


class Review(Struct, frozen=True):
    """A seat's leads in one deal."""

    deal: int
    seat: int
    leads: list[ReviewedLead]
    costliest_seq: Annotated[
        int | None, Meta(description="The mistake that cost the most. Null if none was made.")
    ]


def review(events: Sequence[ev.Event], deal: int, seat: int) -> Review:
    start = next(
        each.seq for each in events if isinstance(each, ev.DealStarted) and each.deal == deal
    )
    game, leads = replay(events[:start]), []
    for event in events[start:]:
        if not game.deal_in_play:
            break
        if isinstance(event, ev.CardPlayed) and (event.seat, event.how) == (seat, "lead"):
            leads.append(review_lead(observe(game, seat), event))
        game = evolve(game, event)
    worst = max((lead for lead in leads if lead.mistake), key=lambda lead: lead.cost, default=None)
    return Review(deal, seat, leads, worst.seq if worst else None)


class Valuation(NamedTuple):
    """What each of a seat's leads is worth."""

    alternatives: list[Alternative]
    """The best comes first."""
    sure: set[LeadKey]
    by_card: dict[LeadKey, Ints]
    compared: int
    """How many of the leads truly differ."""


def value_leads(seen: Observation) -> Valuation:
    sure = best_sure_leads(seen)
    by_card, compared = _outcomes(seen)
    if sure:
        # All sure wins are worth the same, even if the playouts find only some of them.
        by_card |= dict.fromkeys(sure, max((by_card[lead] for lead in sorted(sure)), key=_mean))
    alternatives = sorted(
        (Alternative(*lead, round(_mean(won), 2), _margin(won)) for lead, won in by_card.items()),
        key=lambda each: (-each.expected_chips, (each.card, each.as_rank) not in sure),
    )
    return Valuation(alternatives, sure, by_card, compared)


def review_lead(seen: Observation, event: ev.CardPlayed) -> ReviewedLead:
    alternatives, sure, by_card, compared = value_leads(seen)
    best = alternatives[0]
    led = next(
        each for each in alternatives if (each.card, each.as_rank) == (event.card, event.as_rank)
    )
    given_up = by_card[best.card, best.as_rank] - by_card[led.card, led.as_rank]
    cost = round(best.expected_chips - led.expected_chips, 2)
    # The best of many noisy estimates tends to be too high, so the margin grows with the number of
    # leads compared (a Bonferroni correction).
    cost_margin = _margin(given_up, compared)
    return ReviewedLead(
        seq=event.seq,
        card=event.card,
        as_rank=event.as_rank,
        by=event.by,
        hand=seen.hand,
        expected_chips=led.expected_chips,
        margin=led.margin,
        cost=cost,
        cost_margin=cost_margin,
        mistake=cost > max(cost_margin, _SMALLEST_MISTAKE) and (led.card, led.as_rank) not in sure,
        alternatives=alternatives,
    )


def _outcomes(seen: Observation) -> tuple[dict[LeadKey, Ints], int]:
    """The chips in each guess, by card and `as_rank`, and how many of those leads truly differ."""
    from domain.bots.search import Search

    search = Search(seen)
    leads, worlds = search.leads(), search.guess(GUESSES)
    chips = list(search.outcomes(leads, worlds))
    for order in _OTHER_ORDERS if seen.variant.comets_in(seen.hand) else ():
        others = search.outcomes([lead._replace(order=order) for lead in leads], worlds)
        chips = [max(pair, key=_mean) for pair in zip(chips, others, strict=True)]
    return {
        (card, lead.as_rank): won
        for card in seen.hand
        for lead, won in zip(leads, chips, strict=True)
        if search.is_alike(card, lead.card)
    }, len(leads)


def _mean(values: Ints) -> float:
    return float(values.mean())


def _margin(values: Ints, comparisons: int = 1) -> float:
    """Half the width of the 95% confidence interval for the mean of the values."""
    variance = values.var(ddof=1)
    return round(NormalDist().inv_cdf(1 - 0.025 / comparisons) * sqrt(variance / len(values)), 2)
