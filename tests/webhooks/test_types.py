"""Which types of notice are sent."""

import pytest

from service.config import Config, SetupError
from tests.harness import contract
from tests.harness.client import ok
from tests.harness.tables import by_suit, seat_players
from tests.harness.waiting import wait_for
from tests.webhooks.receiver import SECRET


def types_heard(own_stack, receiver, **settings):
    receiver.start()
    stack = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=SECRET, **settings)
    stack.start_worker("webhooks").start()
    player, pest = stack.player(), stack.player()
    pest.create()
    ok(player.post("/v1/reports", json={"player_id": pest.id, "reason": "name"}))
    pest.delete("/v1/players/me").raise_for_status()
    wait_for(lambda: not [job for job in stack.pending_jobs() if b"webhook" in job])
    return sorted(each["type"] for each in receiver.heard.values()), pest


def test_a_receiver_written_for_release_1_0_0_gets_no_new_type(own_stack, receiver):
    assert types_heard(own_stack, receiver)[0] == ["game.cancelled"]


def test_an_operator_gets_just_the_types_listed(own_stack, receiver):
    types, pest = types_heard(own_stack, receiver, WEBHOOK_TYPES="player.deleted, report.created")
    assert types == ["player.deleted", "report.created"]
    for notice in receiver.heard.values():
        contract.validator("OptionalNotice").validate(notice)
        assert notice["data"]["player_id"] == pest.id


def test_a_mistyped_type_is_named():
    with pytest.raises(SetupError, match="player_deleted"):
        Config({"PYRSTOTAHTI_WEBHOOK_TYPES": "player_deleted"})


@pytest.mark.parametrize("types", ["", "deal.waiting"])
def test_a_table_that_waits_for_ready_is_a_turn_and_has_an_optional_notice(
    own_stack, receiver, types
):
    receiver.start()
    stack = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=SECRET, WEBHOOK_TYPES=types)
    stack.start_worker("webhooks").start()
    game, players = seat_players(stack, by_suit(), deal_pause_seconds=600)
    ok(players[3].delete(f"/v1/games/{game['id']}/seats/me"))
    ok(players[0].play(game, "2C"))
    paused = players[0].wait(game, lambda view: view["last_deal"])
    ok(players[1].post(f"/v1/games/{game['id']}/ready"))

    turns = [ok(each.get("/v1/players/me/games?your_turn=true"))["games"] for each in players]
    assert list(map(len, turns)) == [1, 0, 1, 0]
    wait_for(lambda: not stack.pending_jobs())
    told = {"game_id": game["id"], "seq": paused["seq"], "deadline": paused["next_deal_deadline"]}
    told["player_ids"] = [each.id for each in players[:3]]
    assert receiver.told("deal.waiting", game) == [told] * bool(types)
