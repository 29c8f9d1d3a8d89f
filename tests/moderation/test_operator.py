import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.api.routes.operator import operator as resource
from service.config import Config, SetupError
from tests.harness.client import ok, refusal
from tests.harness.stack import OPERATOR_KEY
from tests.harness.stores import everything_in
from tests.harness.streams import OpenStream
from tests.harness.tables import by_suit, seat_players

ME, OPERATOR, BANNED = "/v1/players/me", "/v1/operator", (403, "banned")


def every_route(client, an_id):
    for each in resource.operations:
        yield refusal(client.request(each.method, re.sub("<.*?>", an_id, each.path)))


def test_only_an_operator_key_opens_the_operators_routes_and_it_opens_no_other(stack, aino):
    for client in (aino, stack.spectator(), stack.holding(OPERATOR_KEY[:-1])):
        assert set(every_route(client, aino.id)) == {(401, "unauthenticated")}
    assert refusal(stack.operator().get(ME)) == (401, "unauthenticated")


def test_with_no_key_set_the_routes_are_not_there(in_process):
    stack = in_process(OPERATOR_KEYS="")
    for client in (stack.operator(), stack.spectator()):
        assert set(every_route(client, stack.player().id)) == {(404, "not_found")}
    with pytest.raises(SetupError, match="32 or more"):
        Config({"PYRSTOTAHTI_OPERATOR_KEYS": f"{OPERATOR_KEY},short"})


def test_guessing_keys_is_limited_and_no_key_is_kept(own_stack):
    keys = f"{'k' * 32}, {OPERATOR_KEY}"
    stack = own_stack(RATE_LIMITS="wrong_operator_keys=3", OPERATOR_KEYS=keys).start_api()
    operator, player = stack.operator(), stack.player()
    for _ in range(5):
        ok(operator.post(f"{OPERATOR}/players/{player.id}/tokens"))
    assert 429 in [stack.holding("guess").get(f"{OPERATOR}/audit").status_code for _ in range(7)]
    assert (
        OPERATOR_KEY not in everything_in(stack.redis) + stack.logs() + player.get("/metrics").text
    )


def test_a_ban_reaches_every_process_and_survives_any_new_token(own_stack):
    stack = own_stack(HEARTBEAT_SECONDS=300).start_api().start_api()
    operator, (game, (first, pest, *_)) = stack.operator(), seat_players(stack, by_suit())
    code, waiting = ok(pest.post(f"{ME}/recovery-code"))["code"], pest.create()
    account, elsewhere = f"{OPERATOR}/players/{pest.id}", stack.holding(pest.token, api=1)
    with OpenStream(elsewhere, game) as own, OpenStream(elsewhere, first.create()) as watched:
        assert ok(operator.patch(account, json={"banned": True}))["banned"] is True
        assert own.events()  # each has ended, or this would time out
        assert watched.events()
    assert first.view(game)["seats"][1]["autopilot"] is True
    assert first.view(waiting)["status"] == "cancelled"

    issued = stack.holding(ok(operator.post(f"{account}/tokens"))["token"])
    for client in (pest, elsewhere, issued, stack.spectator().sign_in(recovery_code=code)):
        assert refusal(client.post("/v1/games")) == refusal(client.play(game, "9D")) == BANNED
        assert refusal(client.patch(ME, json={"name": "New"})) == BANNED
        assert ok(client.get(ME))["banned"] is True

    ok(operator.patch(account, json={"banned": False}))
    elsewhere.create()
    ok(operator.patch(account, json={"banned": True}))
    assert pest.delete(ME).status_code == 204


def test_support_finds_renames_helps_and_deletes_and_all_is_audited(in_process):
    stack = in_process()
    operator, (game, (first, rude, *_)) = stack.operator(), seat_players(stack, by_suit())
    account, end = f"{OPERATOR}/players/{rude.id}", f"{OPERATOR}/games/{game['id']}/end"
    assert ok(operator.get(f"{account}/games"))["games"] == [stack.spectator().view(game)]
    ok(operator.patch(account, json={"name": "Kaarina"}))
    assert ok(operator.get(account))["name"] == first.view(game)["seats"][1]["name"] == "Kaarina"

    helped = stack.holding(ok(operator.post(f"{account}/tokens"))["token"])
    assert [each["by_operator"] for each in ok(helped.get(f"{ME}/tokens"))["tokens"]] == [
        False,
        True,
    ]
    ended = ok(operator.post(end, headers={"Idempotency-Key": "k"}))
    assert (ended["game"]["status"], ended["game"]["you"]) == ("cancelled", None)
    assert ok(operator.post(end, headers={"Idempotency-Key": "k"})) == ended
    assert refusal(operator.post(end)) == (409, "game_not_playing")
    assert operator.delete(account).status_code == 204
    assert refusal(operator.get(account)) == refusal(operator.delete(account)) == (404, "not_found")

    page = ok(operator.get(f"{OPERATOR}/audit?limit=3"))
    rest = ok(operator.get(f"{OPERATOR}/audit", params={"cursor": page["next"]}))
    actions = [each["action"] for each in page["entries"] + rest["entries"]]
    assert actions == ["delete_player", "end_game", "issue_token", "update_player"]
    assert rest["next"] is None
    assert "Kaarina" not in everything_in(stack.redis)


def test_reports_are_filed_once_listed_and_closed(in_process):
    stack = in_process()
    operator, player, pest = stack.operator(), stack.player(), stack.player()
    body = {"player_id": pest.id, "reason": "stalling", "game_id": pest.create()["id"]}
    filed = [player.post("/v1/reports", json=body, headers={"Idempotency-Key": k}) for k in "aa"]
    filed.append(player.post("/v1/reports", json=body | {"reason": "name"}))
    first, repeat, second = (ok(each)["id"] for each in filed)
    assert (repeat, filed[1].headers["Idempotent-Replayed"]) == (first, "true")
    for wrong, status in [("player_id", 404), ("game_id", 404), ("reason", 422)]:
        assert player.post("/v1/reports", json=body | {wrong: "x"}).status_code == status

    def listed(**query):
        return ok(operator.get(f"{OPERATOR}/reports", params=query))

    closed = ok(operator.patch(f"{OPERATOR}/reports/{first}", json={"status": "closed"}))
    assert closed.items() >= (body | {"reporter_id": player.id}).items()
    assert listed(status="closed")["reports"] == [closed]
    assert [each["id"] for each in listed(status="open")["reports"]] == [second]
    assert listed(cursor=listed(limit=1)["next"]) == {"reports": [closed], "next": None}


def test_support_can_let_a_player_whose_only_code_was_lost_make_another(stack, aino):
    lost = ok(aino.post(f"{ME}/recovery-code"))["code"]
    ok(stack.operator().patch(f"{OPERATOR}/players/{aino.id}", json={"reset_recovery": True}))
    assert aino.post("/v1/sessions", json={"recovery_code": lost}).status_code == 401
    ok(aino.post(f"{ME}/recovery-code"))


def test_copies_of_a_report_that_arrive_together_store_one(own_stack):
    stack = own_stack().start_api().start_api()
    player, reported = stack.player(), [stack.player().id for _ in range(10)]

    def send(number):
        key = {"Idempotency-Key": str(number // 6)}
        body = {"player_id": reported[number // 6], "reason": "other"}
        return ok(player.post(f"{stack.urls[number % 2]}/v1/reports", json=body, headers=key))["id"]

    with ThreadPoolExecutor(6) as pool:
        ids = set(pool.map(send, range(60)))
    listed = ok(stack.operator().get(f"{OPERATOR}/reports?limit=100"))["reports"]
    assert len(ids) == len(listed) == 10
