"""The settings of a new game, as a request gives them."""

from math import ceil
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate
from msgspec.structs import asdict, replace

from domain import settings as limits
from domain.orders import NO_ORDER
from domain.practice import misdeal
from domain.settings import DEFAULTS, Level, Settings, Visibility
from domain.variants import VARIANTS
from service.api.framework.fields import (
    CometOrderRequest,
    Flag,
    card_field,
    one_of,
    tag_field,
    text,
    whole,
)
from service.api.framework.house_rules import HouseRulesRequest
from service.api.framework.normalize import plain_body
from service.api.framework.parsing import check
from service.lobby.tables import JoinOptions, Table


class PracticeRequest(Schema):
    """A game whose cards its creator chooses. It is marked so to all, and is never public."""

    seed = text(256, "The same seed gives the same deals, and the same play by the bots.")
    hands = fields.List(
        fields.List(fields.List(card_field())),
        metadata={"description": "The first deals, each a list of hands by seat."},
    )


class SeatsRequest(Schema):
    variant = one_of(VARIANTS, load_default=DEFAULTS.variant)
    seats = whole(2, 8, "3-8 in `pyrstotahti`, else 2-5.", load_default=DEFAULTS.seats)

    def settings(self, given: dict[str, Any]) -> Settings:
        chosen = {name: given.get(name, default) for name, default in asdict(DEFAULTS).items()}
        chosen["turn_seconds"] = chosen["turn_seconds"] or None
        chosen["practice"] = given.get("practice") is not None
        chosen["rounds"] = _rounds(given)
        settings = Settings(**chosen)
        if fault := settings.fault():
            raise ValidationError(fault[1], fault[0])
        played = settings.played_variant
        is_standard = played is VARIANTS[settings.variant]
        return replace(settings, house_rules=None if is_standard else played.house_rules)


def _rounds(given: dict[str, Any]) -> int:
    if "deals" not in given:
        usual = limits.MAX_ROUNDS if "target_chips" in given else DEFAULTS.rounds
        return int(given.get("rounds", usual))
    if "rounds" in given:
        raise ValidationError(
            "Give either `deals` or `rounds`, since each sets the length.", "deals"
        )
    return min(limits.MAX_ROUNDS, ceil(given["deals"] / given["seats"]))


class Waits(Schema):
    """The settings that say how long a table waits."""

    pace_ms = whole(
        0,
        limits.MAX_PACE_MS,
        "The pause before a forced card or a bot's lead. With 0 one command plays a whole run.",
        load_default=DEFAULTS.pace_ms,
    )
    turn_seconds = whole(
        0,
        limits.MAX_WAIT_SECONDS,
        "How long a lead waits for its player. 0 or null for no clock.",
        load_default=DEFAULTS.turn_seconds,
        allow_none=True,
    )
    follow_seconds = whole(
        0,
        limits.MAX_FOLLOW_SECONDS,
        "In a rank variant, how long a person on turn has. If left out, `pace_ms`.",
    )
    deal_pause_seconds = whole(
        0, limits.MAX_WAIT_SECONDS, "The longest wait between deals. If left out, 4 × `pace_ms`."
    )


class RulesRequest(SeatsRequest, Waits):
    """A game's rules, length and clocks."""

    house_rules = fields.Nested(HouseRulesRequest)
    rounds = whole(
        1, limits.MAX_ROUNDS, "How often each seat deals. 1 if left out, or 10 with `target_chips`."
    )
    deals = whole(1, limits.MAX_DEALS, "How many deals the game has, in place of `rounds`.")
    target_chips = whole(
        1, limits.MAX_TARGET_CHIPS, "The game also ends after a round that leaves a seat this many."
    )
    starting_chips = whole(
        0, limits.MAX_STARTING_CHIPS, "Each seat's.", load_default=DEFAULTS.starting_chips
    )


class CreateGameRequest(RulesRequest):
    """A new game's settings."""

    hints = Flag("Lets everyone at the table ask for hints.", load_default=DEFAULTS.hints)
    visibility = one_of(get_args(Visibility), load_default=DEFAULTS.visibility)
    fill_after_seconds = whole(
        1, limits.MAX_WAIT_SECONDS, "Then `normal` bots take the free seats.", allow_none=True
    )
    tag = tag_field("For finding games again. Anyone who watches the game sees it.")
    bots = fields.List(
        one_of(get_args(Level)),
        validate=validate.Length(max=8),
        metadata={"description": "They take the last seats, in this order."},
    )
    sit = Flag("Whether the creator takes seat 0.", load_default=True)
    comet_order = fields.Nested(CometOrderRequest)
    practice = fields.Nested(PracticeRequest, allow_none=True)

    @post_load
    def _table(self, given: dict[str, Any], **_: Any) -> tuple[Table, JoinOptions | None]:
        settings, bots = self.settings(given), tuple(given.get("bots", ()))
        order, practice = given.get("comet_order", NO_ORDER), given.get("practice") or {}
        if len(bots) > (room := settings.seats - given["sit"]):
            raise ValidationError(f"There is room for at most {room} bots.", "bots")
        if order != NO_ORDER and not given["sit"]:
            raise ValidationError("Only a creator who sits can leave an order.", "comet_order")
        if settings.practice and settings.visibility == "public":
            raise ValidationError("A practice game cannot be public.", "visibility")
        deals = tuple(tuple(map(tuple, hands)) for hands in practice.get("hands", ()))
        if len(deals) > settings.most_deals:
            raise ValidationError(
                f"hands: The game has only {settings.most_deals} deals.", "practice"
            )
        for number, hands in enumerate(deals, 1):
            if fault := misdeal(VARIANTS[settings.variant], settings.seats, number, hands):
                raise ValidationError(f"hands: {fault}", "practice")
        table = Table(settings, bots, practice.get("seed"), deals)
        return table, JoinOptions(order=order) if given["sit"] else None


def read_settings(**given: object) -> Settings:
    """Reads settings that come from elsewhere than a request, with a request's checks."""
    schema = CreateGameRequest()
    table: Table = check(schema, plain_body(schema, given))[0]
    return table.settings
