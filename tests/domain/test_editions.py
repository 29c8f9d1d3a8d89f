"""A game is played and verified under the edition of the rules that it was created under."""

import pytest
from msgspec.structs import replace

from domain.evolve import replay
from domain.gamelog import reader
from domain.gamelog.format import InvalidLog
from domain.house_rules import HouseRules
from tests.domain.random_games import random_game
from tests.harness.logs import as_log, frozen


@pytest.mark.parametrize(
    ("settings", "edition"),
    [
        ({}, 1),
        ({"deals": 2, "hints": True, "house_rules": HouseRules(penalty=1)}, 1),
        ({"deals": 3}, 2),
        ({"target_chips": 101}, 2),
        ({"house_rules": HouseRules(penalty=2)}, 2),
    ],
)
def test_only_a_game_that_differs_in_its_rules_or_length_is_of_edition_2(settings, edition):
    assert random_game("french", 2, "editions", **settings).game.rules == edition


def test_replay_keeps_an_edition_that_this_release_does_not_know():
    session = random_game("french", 2, "editions")
    created, *rest = session.events
    assert replay([replace(created, rules=99), *rest]) == replace(session.game, rules=99)


def test_an_unknown_edition_is_named_as_the_cause_even_if_its_settings_are_unknown_too():
    log = frozen("french")
    log[1]["rules"] = 99
    log[1]["settings"]["variant"] = "swedish"
    with pytest.raises(InvalidLog, match=r"Line 2: .*edition 99 of the rules.*Upgrade"):
        reader.read_log(as_log(log))
