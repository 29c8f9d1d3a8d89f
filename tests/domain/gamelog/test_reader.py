"""Logs as people keep them."""

import json
import random
from contextlib import suppress
from unicodedata import normalize

import pytest

from domain.commands import Refusal
from domain.events import CALL, encode_events
from domain.gamelog.format import MAX_BYTES, InvalidLog
from domain.gamelog.reader import read_log
from tests.harness.logs import FROZEN, as_log, frozen

CLEAN = FROZEN["52-chips"].read_bytes()
TEXT, RECORDS = CLEAN.decode(), frozen("52-chips")
INDENTED = "\n".join(json.dumps(record, indent=2, ensure_ascii=False) for record in RECORDS)
KEPT = {
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no bom": TEXT.encode("utf-16-be"),
    "blank lines": b"\n \n" + CLEAN.replace(b"\n", b"\n\t\n"),
    "no last newline": CLEAN.rstrip(),
    "escaped and spaced": as_log(RECORDS),
    "sorted keys": "\n".join(json.dumps(record, sort_keys=True) for record in RECORDS).encode(),
    "indented": INDENTED.encode(),
    "array": json.dumps(RECORDS).encode(),
    "indented array": json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("utf-16"),
    "a long unknown field": as_log([RECORDS[0] | {"picture": "x" * 2_000_000}, *RECORDS[1:]]),
    "unknown fields": as_log([record | {"note": {"x": [None, 1.5, True]}} for record in RECORDS]),
}


@pytest.mark.parametrize("form", KEPT)
def test_every_way_of_keeping_a_log_reads_as_the_clean_one(form):
    assert read_log(KEPT[form]) == read_log(CLEAN)


def with_call(call):
    return as_log(each | {"call": call} if "call" in each else each for each in frozen("39-chips"))


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp866", "cp932", "cp1252"])
def test_a_call_garbled_by_a_console_code_page_is_put_right(code_page):
    garbled = with_call(CALL.encode().decode(code_page)).decode().encode("utf-16")
    assert read_log(garbled) == read_log(with_call(CALL))


def test_a_call_with_decomposed_letters_is_put_right():
    assert read_log(with_call(normalize("NFD", CALL))) == read_log(with_call(CALL))


@pytest.mark.parametrize(
    "call",
    ["pyrstätöhti", "pyrstütåhti", "pyrstthti", "pyrstötähti☄", "пpyrstötähti", "pyrst├ñt├╢hti"],
)
def test_any_other_call_is_refused(call):
    with pytest.raises(InvalidLog, match="`call` is"):
        read_log(with_call(call))


@pytest.mark.parametrize("form", ["crlf", "utf-16", "indented", "array", "unknown fields"])
def test_a_log_cut_anywhere_is_read_as_far_as_it_goes(form):
    data, whole, reached = KEPT[form], read_log(CLEAN).events, 0
    for size in range(0, len(data) - 4, 1 if form == "crlf" else 5):
        if reached == 0 and size < len(data) // 3:
            with suppress(InvalidLog):
                reached = read_log(data[:size]).game.seq
            continue
        log = read_log(data[:size])
        assert log.events == whole[: log.game.seq]
        assert log.game.seq >= reached
        assert log.cut_short or log.game.deal is None
        reached = log.game.seq
    assert reached == len(whole) - 1


def with_line(number, text):
    lines = CLEAN.splitlines()
    return b"\n".join([*lines[: number - 1], text, *lines[number:]])


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "not a log"),
        (b"[]", 1, "not a log"),
        (b"42", 1, "not a log"),
        (b"<html>", 1, "not JSON"),
        (b"\x89PNG\r\n\x1a\n", 1, "not text"),
        (b'{"a":' + b"[" * 100_000, 1, "nested"),
        (CLEAN.partition(b"\n")[2], 1, "not a log"),
        (CLEAN.partition(b"\n")[0], 1, "cut short"),
        (CLEAN.replace(b'"version":1', b'"version":2'), 1, "version 2"),
        (CLEAN.replace("Åsa".encode(), b"\\ud800"), 1, "header"),
        (TEXT.encode("cp1252", "replace"), 1, "UTF-8"),
        (with_line(9, b'{"seq": 8, "type"'), 9, "not JSON"),
        (with_line(9, b"null"), 9, "no valid event"),
        (with_line(9, b'{"seq": 8, "seq": 8}'), 9, "twice"),
        (with_line(9, b'{"seq": ' + b"9" * 5000 + b"}"), 9, "too long"),
        (b"\n\n" + with_line(9, b""), 12, "seq 8 is missing"),
        (CLEAN + CLEAN, 23, "second log"),
        (CLEAN[:-9] + CLEAN, 22, "second log"),
        (with_line(9, b'{"a": [' + b"1," * 6000 + b"1]}"), 9, "over 5,000 items"),
        (CLEAN + b"garbage", 23, "not JSON"),
        (INDENTED.replace('"rounds": 1', '"rounds": x').encode(), 20, "not JSON"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_anything_else_gets_the_line_and_the_cause(data, line, cause):
    with pytest.raises(InvalidLog, match=cause) as refused:
        read_log(data)
    assert refused.value.line == line


@pytest.mark.parametrize("start", [b'{"a":' * 500 + b'"', b'{"a":"\xff', b"\xff"], ids=len)
def test_a_server_stops_reading_soon_after_the_first_damage(start):
    def at_most_twenty(values):
        for number, value in enumerate(values):
            assert number < 20
            yield value

    with pytest.raises(InvalidLog):
        read_log(start + b"x" * 100_000, at_most_twenty)


def test_a_log_past_four_megabytes_is_refused():
    assert read_log(CLEAN.ljust(MAX_BYTES)) == read_log(CLEAN)
    with pytest.raises(Refusal, match="4 MB"):
        read_log(CLEAN.ljust(MAX_BYTES + 1))


def respelled(value, chance):
    """The value as tools save it again: with floats for integers, and nulls dropped or added."""
    if isinstance(value, list):
        return [respelled(each, chance) for each in value]
    if isinstance(value, dict):
        unset = dict.fromkeys(["call", "as_rank", "winner", "hands"]) if "type" in value else {}
        return {
            name: respelled(each, chance)
            for name, each in (unset | value).items()
            if each is not None or chance.random() < 0.5
        }
    return float(value) if type(value) is int and chance.random() < 0.8 else value


@pytest.mark.parametrize("name", FROZEN)
def test_floats_for_integers_and_nulls_for_absent_fields_change_no_log(name):
    clean, chance = read_log(FROZEN[name].read_bytes()), random.Random(name)
    for _ in range(5):
        again = read_log(as_log(respelled(frozen(name), chance)))
        assert again == clean
        assert encode_events(again.events) == encode_events(clean.events)


def test_a_fraction_is_no_integer():
    with pytest.raises(InvalidLog, match="seq"):
        read_log(CLEAN.replace(b'"seq":3,', b'"seq":3.5,'))
