from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest

from domain import events as ev
from domain.evolve import begin, evolve
from domain.gamelog.format import InvalidLog
from domain.gamelog.reader import read_log
from domain.gamelog.writer import write_log
from domain.house_rules import HouseRules
from tests.domain.random_games import TABLES, random_game, random_rules
from tests.domain.table import given
from tests.harness.logs import as_log, records


def under(*hands, variant="pyrstotahti", **rules):
    return given(*hands, variant=variant, house_rules=HouseRules(**rules), pace_ms=0)


def test_everyone_can_be_made_to_stake_and_an_empty_pot_is_not_won():
    table = under("TD JD 2C", "QD 3H", "...", staked_by="everyone", stakes={"TD": 0, "JD": 10})
    assert table.game.chips == (78, 78, 78)
    assert table.deal.pots == {"AD": 15, "KD": 12, "QD": 9, "JD": 30, "TD": 0}
    assert table.play(0, "TD")[:3] == ["0 leads TD", "0 follows JD by auto", "0 takes 30"]


@pytest.mark.parametrize("shuts", [True, False])
def test_the_comet_need_not_shut_the_pots(shuts):
    table = under("9D AD 2C", "3H", "...", comet_shuts_pots=shuts)
    table.play(0, "9D")
    assert ("0 takes 5" in table.play(0, "AD")) == (not shuts)


def test_a_comet_that_does_not_interrupt_is_only_led_or_forced_and_no_order_plays_it():
    table = under("AC 8D 2C", "9D 3H", "...", comet_interrupts=False)
    table.order(1, hand_down_to=52)
    assert table.play(0, "AC") == ["0 leads AC", "top, 0 to lead"]
    with table.refuses("card_not_playable"):
        table.play(1, "9D")
    assert table.play(0, "8D") == ["0 leads 8D", "1 follows 9D by auto", "comet, 1 to lead"]


def test_penalties_multiply_and_the_american_double_for_going_out_on_a_comet_stays():
    table = under("9C", "9D 2H", "KH", variant="american", penalty=3, comet_penalty=5)
    table.play(0, "9C")
    assert table.settle() == {1: 11 * 3 * 5 * 2, 2: 10 * 3 * 2}


@cache
def games(variant, seats):
    chance, played = Random(f"house {variant} {seats}"), []
    for seed in range(3):
        length = chance.choice([{"deals": chance.randint(1, seats + 2)}, {"rounds": 2}])
        length["target_chips"] = chance.choice([None, chance.randint(101, 200)])
        rules = random_rules(variant, chance)
        played.append(random_game(variant, seats, seed, house_rules=rules, **length))
    return played


def log_of(session):
    return write_log("random", [None] * len(session.game.seats), session.events)


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_under_any_rules_chips_are_conserved_the_game_ends_in_time_and_its_log_verifies(
    variant, seats
):
    for session in games(variant, seats):
        events, settings = session.events, session.game.settings
        for game in accumulate(events[1:], evolve, initial=begin(events[0])):
            assert (
                sum(game.chips) + sum(game.deal.pots.values() if game.deal else ()) == seats * 100
            )
        target = settings.target_chips or 10**9
        settled = [each for each in events if isinstance(each, ev.DealSettled)]
        reached = (it.deal for it in settled if it.deal % seats == 0 and max(it.chips) >= target)
        assert len(settled) == next(reached, settings.deals or 2 * seats)
        assert read_log(log_of(session)).game == session.game


def test_the_random_games_end_both_at_a_target_and_short_of_it():
    ended = [each.game for table in TABLES for each in games(*table)]
    aimed = [game for game in ended if game.settings.target_chips]
    assert {game.deal.number < game.settings.most_deals for game in aimed} == {True, False}


ALTERED = [
    {"stakes": {"AD": 6}},
    {"staked_by": "everyone"},
    {"comet_shuts_pots": False},
    {"comet_interrupts": False},
    {"penalty": 2},
    {"comet_penalty": 3},
]


@pytest.mark.parametrize("rule", ALTERED, ids=str)
def test_a_rule_that_is_added_to_a_log_or_taken_from_it_is_caught(rule):
    # Play without interrupts is always legal, so no log shows that it was a rule.
    for played, claimed in [({}, rule), (rule, {})][: 1 if "comet_interrupts" in rule else 2]:
        session = random_game("pyrstotahti", 4, 3, deals=19, house_rules=HouseRules(**played))
        log = records(log_of(session))
        log[1]["settings"]["house_rules"] = claimed
        with pytest.raises(InvalidLog):
            read_log(as_log(log))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deals": 2}, "The rules give `game_finished` here"),
        ({"deals": 4}, "edition 1"),
        ({"deals": 5}, "no `game_finished` here"),
        ({"target_chips": 100}, "above `starting_chips`"),
        ({"house_rules": {"penalty": 11}}, "<= 10"),
        ({"house_rules": {"staked_by": "everyone"}}, "does not fit french"),
    ],
)
def test_a_log_with_another_length_or_impossible_rules_is_refused(change, cause):
    log = records(log_of(random_game("french", 4, "length", deals=3)))
    log[1]["settings"] |= change
    with pytest.raises(InvalidLog, match=cause):
        read_log(as_log(log))


def test_the_frozen_log_of_edition_2_is_judged_as_it_was():
    frozen = Path(__file__).parents[1] / "logs/edition-2/house-rules.jsonl"
    log = read_log(frozen.read_bytes())
    assert (log.game.rules, log.game.chips, list(log.not_proved)) == (2, (46, 40, 214), [])
