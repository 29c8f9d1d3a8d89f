from random import Random

import msgspec
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import pyrstotahti
from domain.bots import BOTS
from domain.bots.arena import BotView, Move
from domain.bots.training.encoding import encoding_of
from domain.bots.training.steps import OVER
from domain.bots.training.table import TrainingTable
from domain.commands import Play, TakeSeat
from domain.events import DealSettled
from domain.orders import CometOrder
from domain.session import GameSession
from domain.settings import DEFAULTS
from domain.shuffle import digest
from domain.variants import VARIANTS
from domain.views import Labels, Players, observe, view
from tests.domain.random_games import TABLES, random_rules


@pytest.mark.filterwarnings("ignore::UserWarning")  # they advise against any dict with a mask
@pytest.mark.parametrize("opponents", [None, "normal", "strong"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_passes_pettingzoos_own_tests(variant, opponents):
    api_test(pyrstotahti.env(variant, 3, opponents), num_cycles=50)
    seed_test(lambda: pyrstotahti.env(variant, 3, opponents), num_cycles=50)


def served_deal(variant, levels, rules, seed):
    changes = {"variant": variant, "seats": len(levels), "pace_ms": 0, "house_rules": rules}
    session = GameSession.open("", msgspec.structs.replace(DEFAULTS, **changes), digest(seed), 0)
    for seat, level in enumerate(levels):
        session.apply(TakeSeat(seat, None if level else f"p{seat}", level))
    session.run_due("deal")
    for seat, level in enumerate(levels):
        session.set_order(seat, BOTS[level or "normal"].opening_order(observe(session.game, seat)))
    return session


def bots_view(session, seat):
    shown = view(session.game, Labels("", Players({})), f"p{seat}")
    history = [each for each in session.events if isinstance(each, Move)]
    return msgspec.to_builtins(BotView(**msgspec.structs.asdict(shown), history=history))


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_it_plays_by_the_servers_rules_and_shows_only_what_the_seats_view_gives(variant, seats):
    chance = Random(f"{variant} {seats}")
    for number in range(40):
        levels = chance.choices([None, None, "easy", "normal"], k=seats)
        session = served_deal(variant, levels, random_rules(variant, chance), str(number))
        encoding = encoding_of(session.game.variant, seats)
        table, cards = TrainingTable(encoding, levels), sum(session.game.deal.hands, ())
        table.deal(np.array(list(map(encoding.playout.weight, cards))), eldest=0)
        while deal := session.game.deal_in_play:
            if levels[deal.leader]:
                session.run_due("bot_lead")
                continue
            assert table.leader == deal.leader
            shown, numbers = bots_view(session, deal.leader), table.numbers(deal.leader)
            np.testing.assert_equal(pyrstotahti.observation(shown), numbers)
            action = chance.choice(np.flatnonzero(numbers["action_mask"]))
            with pytest.raises(ValueError, match="mask"):
                pyrstotahti.answer(shown, chance.choice(np.flatnonzero(1 - numbers["action_mask"])))
            answer = pyrstotahti.answer(shown, action)
            session.set_order(deal.leader, msgspec.convert(answer["comet_order"], CometOrder))
            session.move(Play(deal.leader, answer["card"], as_rank=answer["as_rank"]))
            assert table.step(action)
        session.run_due("settle")
        settled = next(each for each in session.events if isinstance(each, DealSettled))
        assert (table.leader, table.chips) == (OVER, [each - 100 for each in settled.chips])


@pytest.mark.parametrize("variant", VARIANTS)
def test_twin_deals_that_differ_in_unseen_cards_give_the_same_observation(variant):
    table, chance = TrainingTable(encoding_of(VARIANTS[variant], 4), [None] * 4), Random(1)
    own, seen = VARIANTS[variant].hand_sizes(4, 0)[0], []
    for _ in range(5):
        table.deal(
            np.array(
                [*table.pack[:own], *chance.sample([*table.pack[own:]], k=len(table.pack) - own)]
            ),
            0,
        )
        seen.append(table.numbers(0))
    np.testing.assert_equal(seen, seen[:1] * 5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"variant": "bridge"}, "variant"),
        ({"seats": 2}, "from 3 to 8"),
        ({"opponents": "hard"}, "opponents"),
        ({"house_rules": {"penalties": 2}}, "penalties"),
        ({"house_rules": {"penalty": 0}}, "penalty"),
        ({"variant": "french", "house_rules": {"comet_interrupts": False}}, "does not fit"),
    ],
)
def test_a_wrong_table_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        pyrstotahti.env(**arguments)


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = pyrstotahti.env(opponents="easy")
    env.reset(seed=1)
    before = env.last()
    for action in (*np.flatnonzero(before[0]["action_mask"] == 0), -1, 10**6, None, "2C", 0.5):
        with pytest.raises(ValueError, match="mask"):
            env.step(action)
    np.testing.assert_equal(env.last(), before)


@pytest.mark.parametrize("variant", VARIANTS)
def test_simulate_values_every_card_of_the_hand_with_or_without_the_history(variant):
    shown = bots_view(served_deal(variant, [None] * 4, None, "1"), 0)
    chips = pyrstotahti.simulate(shown)
    assert list(chips) == list(shown["you"]["hand"])
    assert len(set(chips.values())) > 1
    del shown["history"]
    assert pyrstotahti.simulate(shown) == chips
