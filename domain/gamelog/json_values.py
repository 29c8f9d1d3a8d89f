"""Reads the JSON values of a file one at a time, so that a file of any size fits in memory."""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from domain.gamelog.format import MAX_BYTES, InvalidLog
from domain.gamelog.normalize import number

_CHUNK, _USUAL_LENGTH = 64 * 1024, 256
_MOST_ITEMS = 5000
"""A server cannot pause inside a value. The largest event has about a hundred items."""
_UP_TO_MOST_ITEMS = re.compile(rf"(?:[^,]*+,?){{0,{_MOST_ITEMS}}}+")
# Skipping commas and brackets makes the items of an array read like lines.
_SEPARATORS = re.compile(r"[ \t\n,\[\]\ufeff]*")
_UNFINISHED_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+\\?|(?:\\x..){1,3}|[-+.\\0-9A-Za-z]{0,6}')
_OBJECT_START = re.compile(r'\{\s*+(?:"|\Z)')


class JsonValue(NamedTuple):
    """An object, or whatever else stands before the next one. Damaged text has a `fault`."""

    line: int
    text: str
    value: Any = None
    fault: InvalidLog | None = None
    valid_length: int = 0
    """How far the file is valid JSON from here, up to the end of this object. A log that ends
    within that length is not damaged, only cut short."""

    @property
    def fields(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}


def find_values(read: Callable[[int], bytes]) -> Iterator[JsonValue]:
    data = read(_CHUNK)
    # Bytes that are not text become `\xNN`, which is not JSON, so they spoil only their own value.
    characters = codecs.getincrementaldecoder(json.detect_encoding(data))("backslashreplace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    text, place, line, length = decoder.decode(data), 0, 1, _USUAL_LENGTH
    while True:
        while len(text) - place < length and (data := read(max(length, _CHUNK))):
            text, place = text[place:] + decoder.decode(data), 0
        if place == len(text):
            return
        if (end := _skip(_SEPARATORS, text, place)) == place:
            piece = text[place : _skip(_UP_TO_MOST_ITEMS, text, place, place + length)]
            found = _first_value(piece, line)
            if found.valid_length == length < MAX_BYTES:
                length *= 4  # the value may go on past this piece
                continue
            yield found
            end = place + len(found.text)
        place, line, length = end, line + text.count("\n", place, end), _USUAL_LENGTH


def _first_value(text: str, line: int) -> JsonValue:
    fault_line, valid_length = line, 0
    try:
        value, end = _json.raw_decode(text)
        if not isinstance(value, dict):
            return JsonValue(line, _up_to_next_object(text), value)
        end = _skip(_SEPARATORS, text, end)
        return JsonValue(line, text[:end], value, valid_length=end)
    except json.JSONDecodeError as error:
        reason = f"This is not JSON ({error.msg}), as a log must be."
        if text.startswith("{\n"):  # only indented JSON goes on past its first line
            fault_line += error.lineno - 1
        if text.startswith("{"):
            valid_length = _skip(_SEPARATORS, text, _skip(_UNFINISHED_TOKEN, text, error.pos))
        if text.startswith("\\x", error.pos):
            reason = "This is not text in UTF-8 or UTF-16, as a log must be."
        elif text.count(",", 0, valid_length) >= _MOST_ITEMS:
            reason = f"This value has over {_MOST_ITEMS:,} items, as no line of a log has."
    except RecursionError:
        reason = "The JSON is nested too deeply."
    except KeyError as error:
        reason = f"The field {error} is there twice."
    except ValueError:
        reason = "A number is too long."
    fault = InvalidLog(fault_line, reason)
    return JsonValue(line, _up_to_next_object(text), None, fault, valid_length)


def _up_to_next_object(text: str) -> str:
    """A cut log may be followed at once by the next, so this also looks inside strings."""
    found = _OBJECT_START.search(text, 1)
    return text[: found.start()] if found else text


def _skip(pattern: re.Pattern[str], text: str, *span: int) -> int:
    found = pattern.match(text, *span)
    assert found, "Each pattern also matches the empty text."
    return found.end()


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated field, because JSON parsers disagree on which of its values counts."""
    if len(fields := dict(pairs)) < len(pairs):
        raise KeyError(Counter(name for name, _ in pairs).most_common(1)[0][0])
    return fields


_json = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=number)
