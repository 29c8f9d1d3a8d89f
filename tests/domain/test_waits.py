"""The time that people get to lead, to follow and to read the payments."""

import pytest
from msgspec.structs import replace

from domain.commands import Play, Refusal
from domain.gamelog.reader import read_log
from domain.gamelog.writer import write_log
from domain.moves import playable
from domain.schedule import awaited_follower, next_due
from domain.session import GameSession
from domain.settings import DEFAULTS
from domain.views import Labels, Players, view
from tests.domain.table import START


def table(people=2, seed="seed", hands=(), **settings):
    settings = replace(DEFAULTS, **{"variant": "french", "seats": 3} | settings)
    session = GameSession.open("p0", settings, seed, START, hands)
    for seat in range(people):
        session.join(f"p{seat}")
    if session.game.free_seats:
        session.fill_seats()
    return session


def step(session):
    due = next_due(session.game)
    waited, session.now = due.at - session.now, due.at
    session.run_due(due.kind)
    return waited


def settled(session):
    while not session.game.deal.settled:
        if session.game.awaited_player:
            leader = session.game.deal.leader
            session.move(Play(leader, playable(session.game, leader)[0]))
        else:
            step(session)
    return session


def test_switching_the_autopilot_gives_one_fresh_clock_for_each_lead():
    session, deadlines = table(), []
    for _ in range(3):
        session.now += 10_000
        session.set_autopilot(0, True)
        session.set_autopilot(0, False)
        deadlines.append(next_due(session.game).at - START)
    assert deadlines == [70_000] * 3
    step(session)
    assert not session.game.deal.clock_renewed


@pytest.mark.parametrize("pace_ms", [0, 1000])
def test_a_person_on_turn_has_follow_seconds_whatever_they_hold(pace_ms):
    session, waits = table(people=1, follow_seconds=7, pace_ms=pace_ms, turn_seconds=None), set()
    while not session.game.is_over:
        game = session.game
        if game.awaited_player:
            session.move(Play(0, playable(game, 0)[0]))
        elif next_due(game).kind == "forced":
            waits.add((game.deal.on_turn == 0, bool(playable(game, 0)), step(session)))
        else:
            step(session)
    bots = {(False, False, 1000)} if pace_ms else set()
    assert waits == {(True, True, 7000), (True, False, 7000)} | bots


@pytest.mark.parametrize(("turn_seconds", "misses"), [(60, 2), (86_400, None), (None, None)])
def test_two_missed_turns_lead_to_the_autopilot_unless_the_game_is_slow(turn_seconds, misses):
    session, missed = table(follow_seconds=5, turn_seconds=turn_seconds), 0
    while not (session.game.seats[1].autopilot or session.game.is_over):
        game = session.game
        if game.awaited_player:
            missed *= game.deal.leader != 1
            session.move(Play(game.deal.leader, playable(game, game.deal.leader)[0]))
        else:
            missed += awaited_follower(game) == 1
            step(session)
    assert (missed if session.game.seats[1].autopilot else None) == misses
    assert read_log(write_log("g", [None] * 3, settled(session).events)).game == session.game


def test_twin_games_wait_alike_for_a_seat_that_has_the_rank_the_comet_or_neither():
    hands, seen = [list(hand) for hand in table().game.deal.hands], set()
    pack = table().game.variant.pack
    rest = [card for card in pack if card not in ("2C", "9D") and card[0] != "3"]
    for extra in ("3C", "9D", rest.pop()):
        size = len(hands[0]) - 1
        dealt = ("2C", *rest[:size]), (extra, *rest[size : 2 * size]), tuple(rest[-size - 1 :])
        session = table(hands=(dealt,), follow_seconds=7, deal_pause_seconds=9)
        session.move(Play(0, "2C"))
        if session.game.deal.on_turn == 0:
            step(session)
        assert session.game.deal.on_turn == 1
        seen.add(repr([view(session.game, Labels("g", Players({})), who) for who in ("p0", None)]))
    assert len(seen) == 1


def test_the_pause_between_deals_holds_with_no_pace_until_all_who_are_there_are_ready():
    session = table(people=3, pace_ms=0, deal_pause_seconds=90)
    with pytest.raises(Refusal, match="being played"):
        session.set_ready(0)
    assert step(settled(session)) == 90_000

    settled(session).set_ready(0)
    session.set_ready(1)
    assert session.game.deal.number == 2
    session.set_autopilot(2, True)
    assert (session.game.deal.number, session.secrets.ready) == (3, ())


def test_a_table_of_absent_players_is_not_ready():
    session = settled(table(people=1, deal_pause_seconds=90))
    session.set_autopilot(0, True)
    assert session.game.deal.settled
