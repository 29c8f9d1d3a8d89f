"""Another way to write the same value is the same value.

Clients send unset fields as null, echo integers as floats and leave query values empty. This module
rewrites a body or a query in its plain form, so that no field has to know of those habits.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from marshmallow import Schema, fields

from service.api.framework.fields import Repeatable

_CACHE_BUSTER = "_"


def plain_body(schema: Schema, given: object) -> object:
    """Drops the nulls of optional fields. A null under an unknown name stays, to be refused."""
    if not isinstance(given, dict):
        return given
    plain = {}
    for name, value in given.items():
        field = schema.fields.get(name)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        elif isinstance(field, fields.Nested):
            value = plain_body(field.schema, value)
        if value is not None or field is None or _null_counts(field):
            plain[name] = value
    return plain


def _null_counts(field: fields.Field[Any]) -> bool:
    """Whether a null differs from leaving the field out, as it does for `turn_seconds`."""
    return field.required or (field.allow_none and isinstance(field.load_default, int))


def plain_query(schema: Schema, given: Mapping[str, list[str]]) -> dict[str, object]:
    """Drops empty values. Only the first value of a name counts, unless it is repeatable."""
    plain: dict[str, object] = {}
    for name, all_values in given.items():
        field, values = schema.fields.get(name), [value for value in all_values if value]
        if field is None:
            if name != _CACHE_BUSTER:
                plain[name] = all_values[0]
        elif values and isinstance(field, Repeatable):
            plain[name] = values
        elif values:
            plain[name] = integer(values[0]) if isinstance(field, fields.Integer) else values[0]
    return plain


def integer(text: str) -> int | str:
    """The integer that `5`, `5.0` or `5e0` stands for. Any other text comes back unchanged."""
    with suppress(ValueError):
        if (number := float(text)).is_integer():
            return int(number)
    return text
