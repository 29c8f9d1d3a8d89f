"""The lines that go to an outside bot and come back, and the message about one that fails."""

import json
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.bots.arena import Answer, BotFault
from domain.cards import Card, parse_card, parse_rank
from domain.names import isolated
from domain.orders import CometOrder
from service.cli.bots.console import printable_lines

_Count = Annotated[int, Meta(ge=0, le=52)]
_SHAPE = 'An answer is an object such as {"card": "2C"}.'


class _Order(Struct, forbid_unknown_fields=True):
    after: list[str] | None = None
    opponent_down_to: _Count | None = None
    hand_down_to: _Count | None = None
    when_stuck: bool | None = None


class _Answer(Struct, forbid_unknown_fields=True):
    card: str
    as_rank: str | None = None
    comet_order: _Order | None = None


def view_line(view: object) -> str:
    """In ASCII, so that no name can upset a bot's locale or a terminal."""
    return json.dumps(msgspec.to_builtins(view), separators=(",", ":"))


def read_object(line: bytes) -> dict[str, object]:
    try:
        given = msgspec.json.decode(line)
    except (ValueError, RecursionError):
        raise stray_output(line) from None
    if not isinstance(given, dict):
        raise BotFault(f"It answered {_quoted(line)}. {_SHAPE}")
    if "error" in given:
        raise BotFault(str(given["error"]))
    return given


def read_answer(line: bytes) -> Answer:
    """Cards, nulls and whole numbers may be written in any way that the API accepts."""
    try:
        given = msgspec.convert(read_object(line), _Answer, strict=False)
        rank = None if given.as_rank is None else parse_rank(given.as_rank)
        if given.as_rank is not None and rank is None:
            raise ValueError("`as_rank` is not a rank such as 2, T or K")
        return Answer(_card(given.card), rank, _order(given.comet_order))
    except ValueError as error:
        raise BotFault(f"It answered {_quoted(line)}: {error!s:.200}.") from None


def stray_output(output: bytes) -> BotFault:
    return BotFault(
        f"It wrote {_quoted(output)} to standard output, which is only for one line of JSON "
        "for each view. Write anything else to standard error."
    )


def fault_message(bot: str, where: str, fault: str, view: object) -> str:
    summary = f"{isolated(bot)} failed in {where}. {fault}"
    return printable_lines(f"{summary}\nIts view was: {view_line(view)}")


def _card(text: str) -> Card:
    if card := parse_card(text):
        return card
    raise ValueError(f"{text!r:.20} is not a card such as 9D or TH")


def _order(given: _Order | None) -> CometOrder | None:
    if given is None:
        return None
    after = tuple(dict.fromkeys(map(_card, given.after or ())))
    return CometOrder(after, given.opponent_down_to, given.hand_down_to, bool(given.when_stuck))


def _quoted(output: bytes) -> str:
    text = output.decode(errors="replace").strip().partition("\n")[0]
    return f"`{isolated(text[:200])}…`" if len(text) > 200 else f"`{isolated(text)}`"
