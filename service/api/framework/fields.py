"""The fields that requests share."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from domain.cards import parse_card, parse_rank
from domain.moments import millis
from domain.names import MAX_NAME_LENGTH, name_fault
from domain.orders import NO_ORDER, CometOrder
from domain.settings import TAG_PATTERN
from domain.shuffle import ENTROPY_PATTERN
from service.lobby.tables import JoinOptions

MAX_SEQ = 2**31 - 1
_RANK = "([2-9TJQKAtjqka]|10)"
_between = partial(validate.Range, error="Must be from {min} to {max}.")


def whole(least: int, most: int, description: str, **options: Any) -> Any:
    bounds, metadata = _between(least, most), {"description": description}
    return fields.Integer(strict=True, validate=bounds, metadata=metadata, **options)


def one_of(choices: Iterable[str], description: str = "", **options: Any) -> Any:
    metadata = {"description": description} if description else {}
    return fields.String(validate=validate.OneOf(list(choices)), metadata=metadata, **options)


def text(most: int, description: str, **options: Any) -> Any:
    metadata = {"description": description}
    return fields.String(validate=validate.Length(max=most), metadata=metadata, **options)


def cursor_field(pattern: str, description: str) -> Any:
    check = validate.Regexp(pattern, error="Must be the `next` of a page.")
    return fields.String(validate=check, metadata={"description": description})


def switch(description: str) -> Any:
    """A query parameter that is true or false."""
    return fields.Boolean(load_default=False, metadata={"description": description})


def wait_field(description: str) -> Any:
    metadata = {"description": description}
    return fields.Float(validate=_between(0, 30), load_default=0, metadata=metadata)


class Notation(fields.String):
    """Text that must match a pattern. `parse`, if there is one, turns it into its usual form."""

    def __init__(
        self,
        description: str,
        pattern: str,
        fault: str,
        parse: Callable[[str], str | None] = str,
        **options: Any,
    ) -> None:
        super().__init__(metadata={"description": description, "pattern": pattern}, **options)
        self._matches, self._fault, self._parse = re.compile(pattern).fullmatch, fault, parse

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, str) and self._matches(value):
            return self._parse(value)
        raise ValidationError(self._fault)


def tag_field(description: str) -> Any:
    return Notation(description, TAG_PATTERN, "Must be 1 to 64 of A-Z, a-z, 0-9, _ and -.")


def card_field(**options: Any) -> Any:
    description = "Rank and suit: `TD`, `10D`, `td` or `10♦`."
    pattern = f"^{_RANK}([CDHScdhs]|[♣♦♥♠][\ufe0e\ufe0f]?)$"
    fault = "Not a card. Write a rank and a suit, such as 9D, TH or 10♥."
    return Notation(description, pattern, fault, parse_card, **options)


def rank_field(description: str) -> Any:
    fault = 'Not a rank. Write one of "2" to "9", "T", "J", "Q", "K" and "A".'
    return Notation(description, f"^{_RANK}$", fault, parse_rank, allow_none=True)


class Repeatable(fields.String):
    """A query parameter that may be given many times. It is read as the set of its values."""

    def __init__(self, choices: Iterable[str], description: str, **schema: object) -> None:
        self._check = validate.OneOf(list(choices))
        described = f"{description} It may be repeated."
        super().__init__(metadata={"description": described, "enum": list(choices), **schema})

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return {self._check(each) for joined in value for each in joined.split(",")}


class Moment(fields.String):
    """A time in RFC 3339, or a date for its midnight in UTC. It is read as milliseconds."""

    def __init__(self, description: str) -> None:
        super().__init__(metadata={"description": description, "format": "date-time"})

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        value = super()._deserialize(value, attr, data)
        # A plus sign that was not escaped in the URL arrives as a space.
        written = re.sub(r"(:[\d.]+) (\d\d:?\d\d)$", r"\1+\2", value.upper())
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
            written += "T00:00Z"
        try:
            return max(0, millis(written))
        except TypeError:
            raise ValidationError("Must have a time zone. End it with Z for UTC.") from None
        except ValueError:
            raise ValidationError("Must be a time such as 2026-01-01T12:00:00Z.") from None


class Flag(fields.Boolean):
    """Only `true` or `false`: not 1, and not "yes"."""

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(metadata={"description": description}, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Name(fields.String):
    def __init__(
        self, required: bool = True, about: str = "", longest: int = MAX_NAME_LENGTH
    ) -> None:
        self._longest = longest
        description = f"1-{longest} characters of any script. It is trimmed and made NFC."
        metadata = {"description": f"{about} {description}".strip(), "minLength": 1}
        super().__init__(required=required, metadata=metadata)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        name = unicodedata.normalize("NFC", super()._deserialize(value, attr, data).strip())
        if fault := name_fault(name, self._longest):
            raise ValidationError(fault)
        return name


def token_label() -> Name:
    return Name(required=False, about="What the list of tokens calls it, such as `iPad`.")


class CometOrderRequest(Schema):
    """When to play the comet for you. Any one condition is enough."""

    after = fields.List(
        card_field(),
        validate=validate.Length(max=52),
        metadata={"description": "One of these was just played, and you do not hold the next."},
    )
    opponent_down_to = whole(0, 52, "Another seat has this many cards or fewer.", allow_none=True)
    hand_down_to = whole(0, 52, "You have this many or fewer, comet included.", allow_none=True)
    when_stuck = Flag("Another seat is about to lead, or you are on turn without the rank.")

    @post_load
    def _order(self, given: dict[str, Any], **_: Any) -> CometOrder:
        return CometOrder(tuple(dict.fromkeys(given.pop("after", ()))), **given)


class ArrivalRequest(Schema):
    """What a player brings to a seat."""

    entropy = Notation(
        "Mixed into every shuffle.",
        ENTROPY_PATTERN,
        "Must be up to 64 of A-Z, a-z, 0-9, _ and -.",
        allow_none=True,
    )
    comet_order = fields.Nested(CometOrderRequest)


class PageQuery(Schema):
    limit = whole(1, 100, "The most to give.", load_default=20)
    cursor = cursor_field(r"^[0-9a-f]{36}$", "The `next` of the page before.")


def join_options(body: dict[str, Any]) -> JoinOptions:
    return JoinOptions(body.get("entropy"), body.get("comet_order", NO_ORDER))
