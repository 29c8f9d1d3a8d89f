"""The compacted form of the longest game that can be played."""

import bz2
import random

import pytest
from msgspec.structs import replace

from domain.events import decode_events, encode_events
from domain.evolve import replay
from domain.schedule import next_due
from domain.session import GameSession
from domain.settings import DEFAULTS, MAX_DEALS
from service.games import compacted
from service.history.imports import MOST_BYTES


@pytest.fixture(scope="module", params=[("pyrstotahti", 8), ("american", 5)], ids=str)
def longest(request):
    """Its events and their compacted form. Every move has a time of its own, as people's do."""
    (variant, seats), clock = request.param, random.Random(1)
    settings = replace(DEFAULTS, variant=variant, seats=seats, deals=MAX_DEALS)
    session = GameSession.open("0" * 24, settings, "f" * 64, 1_800_000_000_000)
    session.seat_bots(*["easy"] * seats)
    while due := next_due(session.game):
        session.now = due.at + clock.randrange(10_000)
        session.run_due(due.kind)
    return session.events, compacted.compact([encode_events(session.events)])


def test_any_moment_and_any_range_reads_as_the_replay_gives_it(longest):
    events, data = longest
    chunk_ends = [chunk.after for chunk in compacted._chunks(data)[1:3]]
    for seq in (1, *(end + step for end in chunk_ends for step in (-1, 0, 1)), len(events)):
        assert compacted.state_at(data, seq) == replay(events[:seq])
        found = compacted.read_events(data, seq - 1, seq + 400)
        assert [each for each in found if seq <= each.seq <= seq + 400] == events[
            seq - 1 : seq + 400
        ]


def test_any_bzip2_reader_gets_all_the_events(longest):
    events, data = longest
    assert decode_events(bz2.decompress(data)) == events


def test_it_takes_at_most_half_of_what_an_import_may(longest):
    assert len(longest[1]) <= MOST_BYTES / 2
