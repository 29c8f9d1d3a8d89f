"""Whole games played at random, the same for the same seed."""

from random import Random

from msgspec.structs import replace

from domain.commands import Pass, Play
from domain.house_rules import HouseRules
from domain.moves import can_pass, playable
from domain.orders import NO_ORDER, CometOrder
from domain.schedule import next_due
from domain.session import GameSession
from domain.settings import DEFAULTS
from domain.shuffle import digest
from domain.variants import VARIANTS
from tests.domain.table import START

TABLES = [(name, seats) for name, variant in VARIANTS.items() for seats in variant.cards_dealt]
MOST_STEPS_A_DEAL = 1000


def random_game(variant_name, seats, seed, rounds=1, **settings):
    """A game of random moves. The session holds all of its events."""
    *_, session = random_steps(variant_name, seats, seed, rounds, **settings)
    return session


def random_rules(variant_name, chance):
    """House rules, each of which is as often standard as not."""
    variant = VARIANTS[variant_name]
    drawn = {"penalty": chance.randint(1, 10), "comet_penalty": chance.randint(1, 10)}
    if variant.suited:
        stakes = {card: chance.choice([0, 1, 7, 100]) for card in variant.stakes}
        drawn |= {"stakes": stakes, "staked_by": "everyone"}
        drawn |= {"comet_shuts_pots": False, "comet_interrupts": False}
    rules = HouseRules(**{name: it for name, it in drawn.items() if chance.random() < 0.5})
    return variant.with_house_rules(rules).house_rules


def random_steps(variant_name, seats, seed, rounds=1, **more):
    """Yields the one `GameSession` after the first deal, and again after every step."""
    chance = Random(f"{variant_name}:{seats}:{seed}")
    pace_ms = chance.choice([0, 1000, 1000])
    settings = replace(DEFAULTS, variant=variant_name, seats=seats, rounds=rounds, pace_ms=pace_ms)
    settings = replace(settings, **more)
    session = GameSession.open("p0", settings, digest(str(chance.random())), START)
    players = range(chance.randint(1, seats))
    for seat in players:
        session.join(f"p{seat}", chance.choice([None, f"e{chance.getrandbits(32):x}"]))
    if free := session.game.free_seats:
        session.seat_bots(*(chance.choice(["easy", "normal"]) for _ in free))
    for _ in range(MOST_STEPS_A_DEAL * settings.most_deals):
        yield session
        if session.game.is_over:
            return
        _step(session, players, chance)
    raise AssertionError("the game does not end")


def _step(session, players, chance):
    game, roll = session.game, chance.random()
    due = next_due(game)
    session.now = chance.randint(session.now, max(session.now, due.at))
    if roll < 0.05:
        session.set_order(chance.choice(players), _order(game.variant, chance))
    elif roll < 0.06:
        session.set_autopilot(chance.choice(players), chance.random() < 0.5)
    elif roll < 0.6 and (moves := _moves(game, chance.choice(players), game.deal.leader, players)):
        session.move(_name_a_rank(game, chance.choice(moves), chance))
    else:
        session.now = max(session.now, due.at)
        session.run_due(due.kind)


def _moves(game, anyone, leader, players):
    seats = [seat for seat in sorted({anyone, leader}) if seat in players]
    plays = [Play(seat, card) for seat in seats for card in playable(game, seat)]
    return plays + [Pass(seat) for seat in seats if can_pass(game, seat)]


def _name_a_rank(game, move, chance):
    variant = game.variant
    if game.deal.needs is None and not variant.comet_stops and move.card in variant.comets:
        return replace(move, as_rank=chance.choice([None, *variant.ranks]))
    return move


def _order(variant, chance):
    return chance.choice(
        [
            NO_ORDER,
            CometOrder(after=tuple(chance.sample(variant.pack, 4))),
            CometOrder(opponent_down_to=chance.randint(1, 5)),
            CometOrder(hand_down_to=chance.randint(1, 5)),
            CometOrder(when_stuck=True),
        ]
    )
