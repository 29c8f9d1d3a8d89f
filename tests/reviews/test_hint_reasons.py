"""A hint's reason is true, whatever the unseen cards are and whatever the rivals do."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from domain import events as ev
from domain.bots.hints import hint
from domain.bots.sure_wins import best_sure_leads
from domain.commands import Play
from domain.moves import playable
from domain.orders import NO_ORDER
from domain.session import GameSession
from domain.views import observe
from tests.domain.bots.positions import leads_awaited
from tests.domain.random_games import random_rules

TABLES = [
    ("pyrstotahti", 3),
    ("pyrstotahti", 4),
    ("pyrstotahti", 6),
    ("french", 3),
    ("american", 3),
]


def after_lead(start, card, as_rank):
    """Plays the run against rivals who take every chance to cut it. The seat plays no comet."""
    game, me = start.game, start.game.deal.leader
    seats = tuple(replace(each, autopilot=False) for each in game.seats)
    game = replace(game, seats=seats, settings=replace(game.settings, pace_ms=1000))
    session = GameSession(game, replace(start.secrets, orders=(NO_ORDER,) * len(seats)), start.now)
    session.apply(Play(me, card, as_rank=as_rank))
    while deal := session.game.deal_in_play:
        now, rivals = session.game, [each for each in range(len(seats)) if each != me]
        comets = [
            Play(it, c) for it in rivals for c in playable(now, it) if c in now.variant.comets
        ]
        if deal.needs is None and (deal.leader != me or not comets):
            break
        session.apply(comets[0] if comets else session._forced_move())
    return session


def test_every_reason_holds_and_each_is_given():
    chance, reasons = Random("hints"), Counter()
    for variant, seats in TABLES * 3:
        rules = random_rules(variant, chance)
        for start in leads_awaited(variant, seats, chance.random(), house_rules=rules, deals=2):
            me = start.game.deal.leader
            advice = hint(seen := observe(start.game, me))
            reasons[advice.reason] += 1
            assert {each.card for each in advice.alternatives} == set(seen.hand)
            played = after_lead(start, advice.card, advice.as_rank)
            if advice.reason == "takes_pot":
                assert isinstance(played.events[1], ev.PotWon)
            elif advice.reason == "keeps_lead":
                assert played.game.deal.leader == me
            elif advice.reason == "sure_win":
                assert (advice.card, advice.as_rank) in best_sure_leads(seen)
    assert len(reasons) == 4
    assert min(reasons.values()) >= 3
