"""Verifies every log in a file that may hold many. A bad one does not stop the rest."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from domain.commands import Refusal
from domain.gamelog.json_values import JsonValue
from domain.gamelog.reader import Log, read_values, starts_log


class Entry(NamedTuple):
    """One log of a file, and the line where it starts."""

    line: int
    game_id: str | None
    outcome: Log | Refusal


def read_each(values: Iterator[JsonValue]) -> Iterator[Entry]:
    number, has_ended = 0, False

    def log_number(found: JsonValue) -> int:
        # A game's last event ends its log, so that whatever follows cannot spoil it.
        nonlocal number, has_ended
        number += has_ended or starts_log(found)
        has_ended = found.fields.get("type") in ("game_finished", "game_cancelled")
        return number

    return (_entry(log) for _, log in groupby(values, log_number))


def _entry(values: Iterator[JsonValue]) -> Entry:
    first = next(values)
    game_id = first.fields.get("game_id") if starts_log(first) else None
    outcome: Log | Refusal
    try:
        outcome = read_values(chain([first], values))
    except Refusal as refusal:
        outcome = refusal
    return Entry(first.line, game_id if isinstance(game_id, str) else None, outcome)
