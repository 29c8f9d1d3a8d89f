import pytest

from domain import events as ev
from domain.views import are_public, event_for
from tests.domain.random_games import random_game


class CardDrawn(ev._Event, frozen=True, tag="card_drawn"):
    card: str


def test_an_event_type_that_nobody_has_decided_about_is_shown_to_nobody():
    event = CardDrawn(1, "2026-01-01T12:00:00.000Z", "9D")
    with pytest.raises(AssertionError):
        event_for(event, 0)
    assert not are_public([event])


def test_an_event_is_public_exactly_when_every_viewer_gets_the_same():
    events = random_game("french", 3, "public").events
    same = [all(event_for(each, seat) == each for seat in (None, 0, 1, 2)) for each in events]
    assert [are_public([each]) for each in events] == same
    assert same.count(False) == 3
