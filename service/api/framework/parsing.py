"""Reading what a request says: its JSON, its fields and its idempotency key."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from marshmallow import Schema, ValidationError
from msgspec import json

from domain.commands import Refusal, invalid
from domain.shuffle import digest
from service.games.stored import IdempotencyKey

COMMAND_BYTES = 64 * 1024
KEY_LENGTH = 255
_MOST_FAULTS = 20


def decode_json(data: bytes) -> object:
    try:
        return json.decode(data)
    except RecursionError:
        raise Refusal("malformed_request", "The JSON is nested too deeply.") from None
    except UnicodeDecodeError:
        raise Refusal("malformed_request", "The body is not UTF-8.") from None
    except ValueError as error:
        cause = "it may have half a surrogate pair" if b"\\ud" in data.lower() else error
        raise Refusal("malformed_request", f"The body is not JSON ({cause}).") from None


def idempotency_key(written: str, player_id: str, path: str, body: object) -> IdempotencyKey:
    """A repeat has the same path and the same JSON, in any spacing and key order."""
    # The IETF draft puts the key in quotes, and most clients do not.
    key = written[1:-1] if len(written) > 2 and written[0] == written[-1] == '"' else written
    if not 1 <= len(key) <= KEY_LENGTH:
        raise invalid("Idempotency-Key", f"Must have 1 to {KEY_LENGTH} characters.")
    fingerprint = sha256(json.encode([path, body], order="sorted")).hexdigest()
    return IdempotencyKey(player_id, digest(f"{player_id} {key}")[:32], fingerprint[:32])


def require_object(given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise invalid("body", "Must be a JSON object.")
    return given


def check(schema: Schema, given: object) -> Any:
    try:
        return schema.load(require_object(given))
    except ValidationError as error:
        by_field = list(error.messages_dict.items())[:_MOST_FAULTS]
        errors = {name: list(_flatten(faults))[:_MOST_FAULTS] for name, faults in by_field}
        detail = " ".join(f"`{name}`: {faults[0]}" for name, faults in errors.items())
        raise Refusal("invalid_request", detail, errors=errors) from None


def _flatten(faults: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """A nested field's faults, each with its path: `hands.0.2: Not a card.`"""
    if isinstance(faults, dict):
        for name, inner in faults.items():
            yield from _flatten(inner, path if name == "_schema" else (*path, str(name)))
    else:
        for fault in faults:
            yield f"{'.'.join(path)}: {fault}" if path else fault
