"""The rules that a table may change.

To add one, give it a field here and a field of the same name in `Variant`, which has its standard
value. The API, its description of the variants and the command line all follow this declaration.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.cards import Card

StakedBy = Literal["dealer", "everyone"]
_Stake = Annotated[int, Meta(ge=0, le=100)]
_Factor = Annotated[int, Meta(ge=1, le=10)]


class HouseRules(Struct, frozen=True):
    """A game's settings have every rule filled in. One that does not fit its variant is null."""

    stakes: Annotated[
        dict[Card, _Stake] | None, Meta(description="What is added to each pot before a deal.")
    ] = None
    staked_by: Annotated[
        StakedBy | None, Meta(description="Who adds the whole stake: the dealer, or every seat.")
    ] = None
    comet_shuts_pots: Annotated[
        bool | None, Meta(description="Whether pots can be taken only before the comet.")
    ] = None
    comet_interrupts: Annotated[
        bool | None, Meta(description="If false, the comet is played only as a lead or after 8D.")
    ] = None
    penalty: Annotated[
        _Factor | None, Meta(description="Multiplies every payment at settlement.")
    ] = None
    comet_penalty: Annotated[
        _Factor | None, Meta(description="Multiplies the payment of a hand with a comet.")
    ] = None


STAR_RULES = ("stakes", "staked_by", "comet_shuts_pots", "comet_interrupts")
"""These fit only the base game."""
