"""Playouts must agree with the real rules, and guessed hands with what the seat has seen."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from domain.bots import BOTS
from domain.bots.playouts import playout_for
from domain.bots.playouts.playout import EASY, NORMAL, SKILLED, STYLES
from domain.bots.search import Search, Worlds
from domain.commands import Play
from domain.events import CardPlayed, RunStopped
from domain.orders import CometOrder
from domain.session import GameSession
from domain.state import with_item
from domain.variants import FRENCH
from domain.views import observe
from tests.domain.bots.positions import leads_awaited
from tests.domain.random_games import TABLES, random_rules

LEVELS = {EASY: "easy", NORMAL: "normal"}


def any_order(variant, chance):
    after = chance.sample(variant.pack, 5) if variant.suited else ()
    conditions = {
        "after": tuple(after),
        "opponent_down_to": chance.randint(0, 6),
        "hand_down_to": chance.randint(0, 6),
        "when_stuck": True,
    }
    return CometOrder(**dict(chance.sample(list(conditions.items()), chance.randint(0, 2))))


def dead_ranks(start, session):
    """A playout notes a rank that no seat has only when all of them pass on it in a row."""
    ranks, rank = set(start.variant.ranks).intersection(*start.deal.lacks), None
    for event in session.events:
        if isinstance(event, CardPlayed):
            rank = event.as_rank or event.card[0]
        elif isinstance(event, RunStopped) and event.reason == "gap" and not start.variant.suited:
            ranks.add(start.variant.next_after(rank))
    return "".join(ranks)


def by_the_real_rules(start, lead, styles, by_style):
    me, game = start.game.deal.leader, start.game
    game = replace(
        game,
        settings=replace(game.settings, pace_ms=0),
        seats=tuple(replace(seat, autopilot=False) for seat in game.seats),
    )
    orders = with_item(tuple(by_style[style] for style in styles), me, lead.order)
    session = GameSession(game, replace(start.secrets, orders=orders), start.now)
    session.move(Play(me, lead.card, as_rank=lead.as_rank))
    while deal := session.game.deal_in_play:
        seen, style = observe(session.game, deal.leader), styles[deal.leader]
        seen = replace(seen, pots=game.deal.pots, lacks=(dead_ranks(game, session),) * len(styles))
        playout = playout_for(seen)
        lead = BOTS[LEVELS[style]].lead(seen) if style in LEVELS else playout.lead_in(style)
        if style == SKILLED and game.variant.suited:
            orders = with_item(orders, seen.seat, playout.skilled_order(lead))
            session.secrets = replace(session.secrets, orders=orders)
        session.move(Play(seen.seat, lead.card))
    settlement = len(session.events)
    session.run_due("settle")
    return session.events[settlement].chips[me] - game.chips[me]


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_a_playout_wins_the_chips_that_the_real_rules_give(variant, seats):
    chance, tried = Random(f"{variant}{seats}"), 0
    for seed in range(24 // seats):
        rules = random_rules(variant, chance) if seed else None
        for session in leads_awaited(variant, seats, seed, house_rules=rules):
            game = session.game
            seen = observe(game, game.deal.leader)
            orders = [any_order(game.variant, chance) for _ in STYLES]
            search = Search(seen, orders)
            lead = chance.choice(search.leads())._replace(order=any_order(game.variant, chance))
            styles = with_item(chance.choices(STYLES, k=seats), seen.seat, SKILLED)
            truth = [playout_for(seen).pack(hand) for hand in game.deal.hands]
            chips = search.outcomes([lead], Worlds(np.array([truth]), np.array([styles])))
            assert chips.item() == by_the_real_rules(session, lead, styles, orders)
            tried += 1
    assert tried > 50


@pytest.mark.parametrize(
    ("variant", "seats"), [each for each in TABLES if each[0] != "pyrstotahti"]
)
def test_every_guess_fits_the_card_counts_and_the_passes(variant, seats):
    passes = 0
    for session in leads_awaited(variant, seats, "guesses"):
        seen = observe(session.game, session.game.deal.leader)
        playout, ranks = playout_for(seen), FRENCH.ranks
        unplayed = playout.pack(set(seen.variant.pack) - set(seen.played))
        for hands in Search(seen).guess(5).hands.tolist():
            assert hands[seen.seat] == playout.pack(seen.hand)
            for seat, hand in enumerate(hands):
                assert sum(digits(hand)) == seen.card_counts[seat]
                assert not any(digits(hand)[ranks.index(rank)] for rank in seen.lacks[seat])
                passes += len(seen.lacks[seat])
            assert all(map(int.__le__, digits(sum(hands)), digits(unplayed)))
    assert passes


def digits(hand):
    return [hand >> 4 * place & 15 for place in range(14)]


def test_an_unseen_card_is_guessed_to_be_with_each_rival_equally_often():
    session = next(leads_awaited("pyrstotahti", 4, "even"))
    seen = observe(session.game, 0)
    playout = playout_for(seen)
    for card in session.game.deal.hands[1]:
        guesses = Search(seen).guess(900).hands.tolist()
        holders = Counter(
            seat
            for hands in guesses
            for seat, hand in enumerate(hands)
            if hand & playout.weight(card)
        )
        assert sorted(holders) == [1, 2, 3]
        assert all(240 < times < 360 for times in holders.values())
