"""Files of many logs."""

import io
import json
import random
import tracemalloc

import pytest

from domain.commands import Refusal
from domain.gamelog.format import MAX_BYTES, InvalidLog
from domain.gamelog.json_values import find_values
from domain.gamelog.many import read_each
from domain.gamelog.reader import Log, read_log
from tests.harness.logs import FROZEN, as_log, frozen, records

FRENCH, SHORT, SERVED = (FROZEN[it].read_bytes() for it in ("french", "52-chips", "served-french"))
LOGS = [FRENCH, SHORT, SERVED]
CLEAN = [read_log(each) for each in LOGS]


def entries(data):
    return list(read_each(find_values(io.BytesIO(data).read)))


def outcomes(data):
    return [
        it.outcome if isinstance(it.outcome, Log) else it.outcome.detail for it in entries(data)
    ]


def respelled(log, **options):
    return "\n".join(json.dumps(each, **options) for each in records(log)).encode()


SPELLINGS = {
    "plain": lambda log: log,
    "crlf": lambda log: log.replace(b"\n", b"\r\n"),
    "cr": lambda log: log.replace(b"\n", b"\r"),
    "a bom each": lambda log: log.decode().encode("utf-8-sig"),
    "utf-16": lambda log: log.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no bom": lambda log: log.decode().encode("utf-16-be"),
    "no last newline": bytes.rstrip,
    "indented and sorted": lambda log: respelled(log, indent=2, sort_keys=True),
    "an array each": lambda log: json.dumps(records(log), indent=2).encode(),
    "the header copied into each event": lambda log: as_log(
        each | {"from": records(log[: log.index(b"\n")])[0], "format": "pyrstotahti-log"}
        for each in records(log)
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_logs_joined_in_any_spelling_read_as_each_does_alone(spelling):
    assert outcomes(b"".join(map(SPELLINGS[spelling], LOGS))) == CLEAN


def test_all_logs_may_be_in_one_array_or_in_an_array_of_arrays():
    assert outcomes(json.dumps(records(b"".join(LOGS))).encode()) == CLEAN
    assert outcomes(json.dumps([records(each) for each in LOGS]).encode()) == CLEAN


@pytest.mark.parametrize("size", [4, 61, 8191, 20_000])
def test_the_logs_do_not_depend_on_where_a_read_ends(size):
    source = io.BytesIO(b"".join(LOGS).decode().replace("\n", "\r\n").encode("utf-16"))
    found = read_each(find_values(lambda _: source.read(size)))
    assert [(it.line, it.outcome) for it in found] == [*zip([1, 214, 236], CLEAN, strict=True)]


def damaged(log, chance):
    """The log with at most one change, which leaves its header whole."""
    at = chance.randrange(log.index(b"game_created") - 8, log.rindex(b'"type"'))
    noise = chance.choice([b",", b"{", b"}", b"[", b"]", b'"', b"\\", b"\n", b"\xff", b"null"])
    cut, trailing_comma = log[:at], log.rstrip() + b",\n"
    return chance.choice(
        [log, cut, cut, trailing_comma, cut + noise + log[at:], cut + log[at + 1 :]]
    )


def verdict(outcome, first_line):
    if isinstance(outcome, InvalidLog):
        return outcome.line - first_line, outcome.detail.partition(": ")[2]
    return outcome


def verdict_alone(log):
    try:
        return read_log(log)
    except Refusal as refusal:
        return verdict(refusal, entries(log)[0].line)


@pytest.mark.parametrize("seed", range(10))
def test_a_logs_verdict_does_not_depend_on_its_neighbours(seed):
    chance = random.Random(seed)
    forms = ["plain", "crlf", "a bom each", "no last newline", "an array each"]
    sources = [SHORT, FROZEN["39-chips"].read_bytes()] * 3 + [FRENCH]
    logs = [
        damaged(SPELLINGS[chance.choice(forms)](chance.choice(sources)), chance) for _ in range(30)
    ]
    alone = [verdict_alone(log) for log in logs]
    assert {type(each) for each in alone} == {Log, tuple}
    assert [verdict(it.outcome, it.line) for it in entries(b"".join(logs))] == alone


def test_a_log_cut_inside_a_character_does_not_spoil_the_next():
    for encoding in ("utf-8", "utf-16-le"):
        cut = (SHORT.decode() + '{"note": "🌠').encode(encoding)[
            : -1 if encoding == "utf-8" else -2
        ]
        assert outcomes(cut + FRENCH.decode().encode(encoding)) == [read_log(cut), CLEAN[0]]


def test_a_trailing_comma_is_accepted_alone_and_before_another_log():
    log = FRENCH.rstrip() + b",\n"
    assert [read_log(log), *outcomes(log), *outcomes(log + log)] == [CLEAN[0]] * 4


@pytest.mark.parametrize("damage", [b'"version"', b'"version":1,"note":"\xe4"'])
def test_a_damaged_header_does_not_spoil_an_unfinished_log_before_it(damage):
    good, bad = outcomes(SHORT + FRENCH.replace(b'"version":1', damage))
    assert (good, bad.startswith("Line 23: This is not")) == (CLEAN[1], True)


def test_no_name_can_start_or_end_a_log():
    header, *events = frozen("52-chips")
    names = ["{", '{"format":"pyrstotahti-log"}', "game_finished", "game_created"]
    log = as_log([{"names": None} | header | {"names": names}, *events])
    assert [each.names for each in outcomes(log + log)] == [names, names]


def test_a_log_cut_anywhere_is_read_as_far_as_it_goes_and_so_is_the_next():
    call = FROZEN["39-chips"].read_bytes()
    for size in [*range(600, len(call), 13), call.index("ötähti".encode()) + 1]:
        for between in (b"", b"\n"):
            assert outcomes(call[:size] + between + SHORT) == [read_log(call[:size]), CLEAN[1]]


@pytest.mark.parametrize(
    ("old", "new", "line", "game_id", "cause"),
    [
        (b'"seq":8,', b'"seq":9,', 9, "example", "seq 8 is missing"),
        (b'"seq":8,', b'"seq":8,,', 9, "example", "not JSON"),
        (b'"seq":8,', b'"seq":8,"note":"\xe4",', 9, "example", "not text"),
        (b'"version":1', b'"version":2', 1, "example", "version 2"),
        (b'"version":1', b'"version"', 1, None, "not JSON"),
        (b"pyrstotahti-log", b"other", 1, None, "not a log"),
        (FRENCH.partition(b"\n")[0], b"", 2, None, "not a log"),
        (FRENCH.partition(b"\n")[2], b"", 1, "example", "cut short"),
        (FRENCH, b"<html>502 Bad Gateway</html>\n", 1, None, "not JSON"),
        (FRENCH, FRENCH[:20], 1, None, "no header"),
    ],
    ids=lambda value: str(value)[:16],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_log_is_named_and_the_others_are_read(old, new, line, game_id, cause, place):
    logs = [SERVED, SERVED]
    logs.insert(place, FRENCH.replace(old, new))
    found = entries(b"".join(logs))
    bad = found.pop(place)
    assert (bad.outcome.line, bad.game_id) == (place * 324 + line, game_id)
    assert cause in bad.outcome.detail
    assert [each.outcome for each in found] == [CLEAN[2]] * 2


def test_text_beside_a_log_is_refused_as_a_log_of_its_own():
    refused = "Line {}: This is not JSON (Expecting value), as a log must be.".format
    assert outcomes(b"title\n" + FRENCH + b"garbage") == [refused(1), CLEAN[0], refused(215)]


def test_a_log_past_four_megabytes_is_refused_and_the_others_are_read():
    huge = SHORT.replace(b'"seq":8,', b'"seq":8,"note":"%b",' % (b"x" * MAX_BYTES))
    refused = "This is over 4 MB, which no game's log is."
    assert outcomes(huge + FRENCH + huge + SERVED) == [refused, CLEAN[0], refused, CLEAN[2]]


def test_memory_does_not_grow_with_the_file():
    def peak(logs):
        source = io.BytesIO(SHORT.ljust(20_000) * logs)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_each(find_values(source.read))) == logs
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100) < 1.5 * peak(10)


def test_logs_past_the_first_four_megabytes_are_read():
    assert outcomes(b"".join(each.ljust(MAX_BYTES // 2) for each in LOGS)) == CLEAN
