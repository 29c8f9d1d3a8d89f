"""Advice on a lead, from what the seat can see. It is the lead that the review would rank first."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.bots.review import Alternative, value_leads
from domain.bots.sure_wins import keeps_lead
from domain.cards import Card, Rank
from domain.views import Observation

Reason = Literal["sure_win", "takes_pot", "keeps_lead", "best_on_average"]


class Hint(Struct, frozen=True):
    """The best lead. Every `reason` but `best_on_average` holds however the unseen cards lie."""

    card: Card
    as_rank: Rank | None
    reason: Reason
    alternatives: Annotated[
        list[Alternative], Meta(description="Every lead that the seat has, with this one first.")
    ]


def hint(seen: Observation) -> Hint:
    valuation = value_leads(seen)
    card, as_rank = valuation.alternatives[0].card, valuation.alternatives[0].as_rank
    reason: Reason = "best_on_average"
    if (card, as_rank) in valuation.sure:
        reason = "sure_win"
    elif seen.pots.get(card) and seen.variant.is_pot_open(seen.played):
        reason = "takes_pot"
    elif keeps_lead(seen, card, as_rank):
        reason = "keeps_lead"
    return Hint(card, as_rank, reason, valuation.alternatives)
