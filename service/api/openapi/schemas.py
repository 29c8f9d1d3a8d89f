"""The schemas, made from the very types that encode answers and check requests.

Those of answers are loosened in two ways, so that a generated client goes on working when a
release adds something: an enum is any string, and an event is one object of any type.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec import json

from domain.settings import Level, Visibility
from domain.variants import VARIANTS
from service.api.framework.problems import CODES

_REFERENCE = "#/components/schemas/{name}"
_EVERY_EVENT = ["type", "seq", "at"]
_CHOICES = {
    "VariantName": list(VARIANTS),
    "BotLevel": list(get_args(Level)),
    "Visibility": list(get_args(Visibility)),
}
_MEMBERS_OF_ANY_ENUM = {"name", "ordinal", "entries"}
"""In Kotlin, a generated enum does not compile with a constant of such a name."""


def reference(answer: type | str) -> dict[str, str]:
    return {"$ref": _REFERENCE.format(name=getattr(answer, "__name__", answer))}


def answer_schemas(answers: Sequence[type]) -> dict[str, Any]:
    _, schemas = json.schema_components(answers, ref_template=_REFERENCE)
    # Views and events share one schema for their settings, so that a client has one type for them.
    schemas["Settings"] = schemas.pop("SettingsView") | {"title": "Settings"}
    for name in ("GameView", "TournamentView"):
        schemas[name]["properties"]["settings"] = reference("Settings")
    events = schemas["CommandResult"]["properties"]["events"]["items"]
    known = list(events["discriminator"]["mapping"])
    schemas["Problem"]["properties"]["code"]["description"] = "\n".join(
        f"- `{code}` ({status}): {meaning}" for code, (status, meaning) in CODES.items()
    )
    schemas = {name: _loosen(schema) for name, schema in schemas.items()}
    # openapi-typescript takes each `type` from this mapping. Were `UnknownEvent` not in it, its
    # `type` would be any string, and no test of `type` would narrow an event.
    mapping = events["discriminator"]["mapping"] | {"unknown": reference("UnknownEvent")["$ref"]}
    schemas["TaggedEvent"] = {
        "oneOf": [{"$ref": target} for target in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    schemas["UnknownEvent"] = {
        "description": "An event of a type that a later release added. Note its `seq`, no more.",
        "type": "object",
        "properties": {
            "type": {"type": "string", "not": {"enum": known}},
            "seq": {"type": "integer"},
            "at": {"type": "string", "format": "date-time"},
        },
        "required": _EVERY_EVENT,
    }
    schemas["Event"] = _flat_event({tag: schemas[_name(mapping[tag])] for tag in known})
    return schemas


def _name(target: str) -> str:
    return target.rpartition("/")[2]


def _flat_event(by_type: dict[str, Any]) -> dict[str, Any]:
    """One object with the fields of every event, because most generators get a union wrong."""
    properties: dict[str, Any] = {}
    meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for tag, event in by_type.items():
        for name, field in event["properties"].items():
            if name not in _EVERY_EVENT:
                shape = {key: value for key, value in field.items() if key != "description"}
                if properties.setdefault(name, shape) != shape:
                    raise TypeError(f"`{name}` has another type in `{tag}` than in other events.")
                meanings[name][field.get("description", "")].append(tag)
    for name, field in properties.items():
        uses = (f"In {_listed(tags)}. {words}".strip() for words, tags in meanings[name].items())
        field["description"] = " ".join(uses)
    shared = next(iter(by_type.values()))["properties"]
    return {
        "description": "An event of any type. `TaggedEvent` tells the fields of each type.",
        "type": "object",
        "properties": {
            "type": {"type": "string", "description": f"Today one of {_listed(by_type)}."},
            "seq": shared["seq"],
            "at": shared["at"],
            **properties,
        },
        "required": _EVERY_EVENT,
    }


def _listed(values: Iterable[str]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def request_schemas(schemas: dict[str, Any]) -> dict[str, Any]:
    """Names the enums, and lets every optional field be null.

    Defaults are told in words, because generators make a field with a `default` required.
    """
    for schema in schemas.values():
        for key, field in schema["properties"].items():
            if "default" in field:
                default = f"`{json.encode(field.pop('default')).decode()}` if left out."
                field["description"] = f"{field.get('description', '')} {default}".strip()
            choice = field.get("items", field)
            for name, values in _CHOICES.items():
                if choice.get("enum") == values:
                    del choice["enum"], choice["type"]
                    choice |= reference(name)
            if not _MEMBERS_OF_ANY_ENUM.isdisjoint(choice.get("enum", ())):
                choice["x-enum-varnames"] = [value.upper() for value in choice["enum"]]
            if key not in schema.get("required", ()):
                _allow_null(field)
    return schemas | {name: {"type": "string", "enum": each} for name, each in _CHOICES.items()}


def _allow_null(field: dict[str, Any]) -> None:
    if "$ref" in field:
        field["anyOf"] = [{"$ref": field.pop("$ref")}, {"type": "null"}]
    elif isinstance(field.get("type"), str):
        field["type"] = [field["type"], "null"]
        if "enum" in field:
            field["enum"] = [*field["enum"], None]


def _loosen(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_loosen(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "discriminator" in schema:
        return reference("Event")
    if "enum" in schema:
        values = schema["enum"]
        if len(values) == 1:  # an event's own type
            return {"type": "string", "enum": values}
        known = f"Today one of {_listed(values)}."
        return {"type": "string", "description": f"{schema.get('description', '')} {known}".strip()}
    # A default here only means that the field is left out when it has nothing to say.
    return {key: _loosen(value) for key, value in schema.items() if key != "default"}
