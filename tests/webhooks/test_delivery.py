import pytest

from service.jobs.store import DueSet
from tests.harness.client import ok
from tests.harness.tables import bots_only, by_suit, play_to_the_end, seat_players
from tests.harness.waiting import wait_for
from tests.webhooks.receiver import SECRET


@pytest.fixture
def stack(own_stack, receiver):
    made = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=SECRET)
    return made.start_worker("webhooks").start()


def test_every_kind_of_notice_goes_signed_to_those_it_concerns(stack, receiver):
    receiver.start()
    game, players = seat_players(stack, by_suit(), turn_seconds=600)
    ids, seat = [player.id for player in players], f"/v1/games/{game['id']}/seats/me"
    ok(players[1].order(game, hand_down_to=1))
    ok(players[3].delete(seat))
    ok(players[3].patch(seat, json={"autopilot": False}))
    play_to_the_end(game, players)
    rematch = ok(players[1].post(f"/v1/games/{game['id']}/rematch"))["game"]
    ok(players[1].delete(f"/v1/games/{rematch['id']}"))

    wait_for(lambda: not any(b"webhook" in job for job in stack.pending_jobs()), "deliveries")
    for type, about, told in [
        ("game.started", game, ids),
        ("seat.autopilot", game, ids[3:]),
        ("game.finished", game, ids),
        ("rematch.offered", game, [ids[0], *ids[2:]]),
        ("game.cancelled", rematch, ids[1:2]),
    ]:
        assert [data["player_ids"] for data in receiver.told(type, about)] == [told]
    turns = sorted(receiver.told("turn.started", game), key=lambda data: data["seq"])
    leads = [event for event in players[0].events(game, "card_played") if event["how"] == "lead"]
    assert [data["player_ids"] for data in turns] == [[ids[lead["seat"]]] for lead in leads]
    assert turns[0] == {
        "game_id": game["id"],
        "seq": game["seq"],
        "player_ids": ids[:1],
        "deadline": game["deal"]["turn"]["deadline"],
    }


def test_a_receiver_that_is_down_and_then_failing_gets_the_notice_in_the_end(stack, receiver):
    host = stack.player()
    game = ok(host.delete(f"/v1/games/{host.create()['id']}"))["game"]
    wait_for(lambda: "ConnectError" in stack.logs(), "a failed delivery")
    receiver.status = 500
    receiver.start()
    wait_for(lambda: receiver.attempts)
    receiver.status = 204
    wait_for(lambda: receiver.told("game.cancelled", game))
    assert len(receiver.attempts) > len({each["webhook-id"] for each in receiver.attempts}) == 1
    assert "pyrstotahti_webhook_failures_total 0.0" not in host.get("/metrics").text


def test_a_receiver_that_hangs_delays_no_game(stack, receiver):
    receiver.awake.clear()
    receiver.start()
    host = stack.player()
    games = [host.wait_until_finished(bots_only(host)) for _ in range(25)]
    assert receiver.attempts
    assert not receiver.heard
    receiver.awake.set()
    wait_for(lambda: all(receiver.told("game.finished", game) for game in games))


def test_a_pile_of_due_webhooks_does_not_come_before_a_card(own_stack):
    stack = own_stack(WEBHOOK_URL="http://127.0.0.1:1", WEBHOOK_SECRET=SECRET).start_api()
    game, (first, *_) = seat_players(stack, by_suit(), pace_ms=1)
    pile = {f"webhook {game['id']} {number}": 1 for number in range(50_000)}
    stack.redis.zadd(DueSet("webhooks", game["id"][0]).key, pile)
    ok(first.play(game, "KC"))
    stack.start_worker()  # and none that sends webhooks
    first.wait(game, lambda view: view["deal"]["played"] == ["KC", "AC"])
    assert stack.redis.zcount(DueSet("webhooks", game["id"][0]).key, 1, 1) > 0
