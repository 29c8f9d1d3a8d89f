"""House rules in requests and in the description of a variant, made from their one declaration."""

from typing import Annotated, Any, Literal

from marshmallow import Schema, fields, post_load, pre_load
from msgspec import Meta, Struct, inspect

from domain.cards import parse_card
from domain.house_rules import HouseRules
from domain.variants import PYRSTOTAHTI
from service.api.framework.fields import Flag, one_of, whole


class RuleRange(Struct, frozen=True):
    """What a house rule may be. `stakes` has a whole number for each pot."""

    name: str
    kind: Literal["integer", "boolean", "choice", "stakes"]
    description: str
    minimum: int | None = None
    maximum: int | None = None
    choices: Annotated[tuple[str, ...] | None, Meta(description="For the kind `choice`.")] = None


def _range(field: Any) -> RuleRange:
    about, kind = field.type.extra_json_schema["description"], field.type.type.types[0]
    if isinstance(kind, inspect.BoolType):
        return RuleRange(field.name, "boolean", about)
    if isinstance(kind, inspect.LiteralType):
        return RuleRange(field.name, "choice", about, choices=tuple(map(str, kind.values)))
    if isinstance(kind, inspect.IntType):
        return RuleRange(field.name, "integer", about, kind.ge, kind.le)
    return RuleRange(field.name, "stakes", about, kind.value_type.ge, kind.value_type.le)


_DECLARED: Any = inspect.type_info(HouseRules)
RULE_RANGES = [_range(field) for field in _DECLARED.fields]


class _ByCard(Schema):
    @pre_load
    def _usual_notation(self, given: Any, **_: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {parse_card(card) or card: chips for card, chips in given.items()}


def _field(rule: RuleRange) -> Any:
    least, most = rule.minimum or 0, rule.maximum or 0
    match rule.kind:
        case "boolean":
            return Flag(rule.description)
        case "choice":
            return one_of(rule.choices or (), rule.description)
        case "integer":
            return whole(least, most, rule.description)
        case "stakes":
            pots = PYRSTOTAHTI.stakes.items()
            by_card = {card: whole(least, most, f"{chips} if left out.") for card, chips in pots}
            return fields.Nested(type("StakesRequest", (_ByCard,), by_card))


class _AsHouseRules(Schema):
    @post_load
    def _house_rules(self, given: dict[str, Any], **_: Any) -> HouseRules:
        return HouseRules(**given)


HouseRulesRequest = type(
    "HouseRulesRequest", (_AsHouseRules,), {rule.name: _field(rule) for rule in RULE_RANGES}
)
