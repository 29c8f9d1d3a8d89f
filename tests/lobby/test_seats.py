from concurrent.futures import ThreadPoolExecutor

from tests.harness.client import Client, ok, refusal
from tests.harness.tables import by_suit, seat_players


def test_a_new_game_has_the_default_settings_and_its_host_in_seat_0(aino):
    response = aino.post("/v1/games")
    game = response.json()["game"]
    assert response.status_code == 201
    assert game["settings"] == {
        "variant": "pyrstotahti",
        "seats": 4,
        "rounds": 1,
        "starting_chips": 100,
        "pace_ms": 1000,
        "turn_seconds": 60,
        "visibility": "private",
        "fill_after_seconds": None,
        "practice": False,
        "follow_seconds": None,
        "deal_pause_seconds": None,
        "tag": None,
        "rated": False,
        "house_rules": None,
        "deals": None,
        "target_chips": None,
        "hints": False,
    }
    assert (game["status"], game["host"], game["you"]["seat"]) == ("waiting", aino.id, 0)
    assert [event["type"] for event in response.json()["events"]] == ["game_created", "seat_taken"]


def test_bots_take_the_last_seats_and_the_last_seat_deals(aino):
    game = aino.create(bots=["easy", "normal"])
    assert [(seat["seat"], seat["bot"]) for seat in game["seats"]] == [
        (0, None),
        (2, "easy"),
        (3, "normal"),
    ]
    answer = ok(aino.post(f"/v1/games/{game['id']}/bots", json={"level": "easy"}))
    assert [event["type"] for event in answer["events"]] == ["seat_taken", "deal_started"]
    assert len(answer["game"]["you"]["hand"]) == 13


def test_a_private_game_needs_its_code_in_any_case(stack, aino):
    game, guest = aino.create(), stack.player("Eino")
    for wrong in (None, "", "AAAAAAAA", "ä"):
        response = guest.join(game, invite_code=wrong)
        assert refusal(response) == (403, "invite_required")
    assert guest.view(game)["invite_code"] is None
    joined = ok(guest.join(game, invite_code=game["invite_code"].lower(), entropy="abc"))
    assert joined["events"][0]["entropy"] == "abc"
    assert refusal(guest.join(game)) == (409, "already_seated")


def test_a_freed_seat_is_taken_again_without_its_old_order(stack, aino):
    game, eino, helmi = aino.create(), stack.player("Eino"), stack.player("Helmi")
    ok(eino.join(game, comet_order={"when_stuck": True}))
    assert ok(eino.delete(f"/v1/games/{game['id']}/seats/me"))["game"]["you"] is None
    you = ok(helmi.join(game))["game"]["you"]
    assert (you["seat"], you["comet_order"]) == (1, {})


def test_the_hosts_leaving_cancels_a_waiting_game(stack, aino):
    game = aino.create()
    assert ok(aino.delete(f"/v1/games/{game['id']}/seats/me"))["game"]["status"] == "cancelled"
    assert refusal(stack.player().join(game)) == (409, "game_not_waiting")


def test_only_the_host_seats_bots_or_cancels(stack, aino):
    game, guest = aino.create(), stack.player("Eino")
    ok(guest.join(game))
    path = f"/v1/games/{game['id']}"
    assert refusal(guest.post(f"{path}/bots", json={"level": "easy"})) == (403, "not_host")
    assert refusal(guest.delete(path)) == (403, "not_host")
    assert ok(aino.delete(path))["events"][0]["type"] == "game_cancelled"


def test_thirty_joins_at_once_for_seven_seats_seat_seven_and_deal_once(own_stack):
    stack = own_stack(API_PROCESSES=2).start_api()
    host, guests = stack.player(), [stack.player(f"Guest {number}") for number in range(30)]
    game = host.create(seats=8)
    with ThreadPoolExecutor(30) as pool:
        answers = [refusal(each) for each in pool.map(lambda guest: guest.join(game), guests)]
    assert sorted(answers) == [(200, None)] * 7 + [(409, "game_full")] * 23
    assert len(host.events(game, "deal_started")) == 1


def test_only_the_token_acts_for_a_seat(stack):
    game, (owner, *_) = seat_players(stack, by_suit())
    stranger = stack.player("Stranger")
    secret = stranger.token.partition(".")[2]
    for token in (owner.id, f"{owner.id}.", f"{owner.id}.{secret}", owner.token[:-1], game["id"]):
        impostor = Client(stack.url, token)
        assert refusal(impostor.play(game, "2C")) == (401, "unauthenticated")
        assert refusal(impostor.get(f"/v1/games/{game['id']}")) == (401, "unauthenticated")
    assert refusal(stack.spectator().play(game, "2C")) == (401, "unauthenticated")
    assert refusal(stranger.play(game, "2C")) == (403, "not_seated")
    assert refusal(stranger.order(game, when_stuck=True)) == (403, "not_seated")
    assert owner.view(game) == game
