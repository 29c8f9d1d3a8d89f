"""Freeing seats, starting and ending games, and tables that have no host."""

from unittest.mock import patch

from domain.gamelog.reader import read_log
from service.infra.wallclock import now
from tests.harness.client import ok, refusal
from tests.harness.tables import bots_only, seat_players

NOT_HOST = (403, "not_host")


def post(player, game, action):
    return player.post(f"/v1/games/{game['id']}/{action}")


def free(player, game, seat):
    return player.delete(f"/v1/games/{game['id']}/seats/{seat}")


def quick_match(player):
    return ok(player.post("/v1/quick-match"))["game"]


def test_the_host_frees_a_bots_seat_or_a_persons_who_cannot_come_back(stack, aino):
    game, guest = aino.create(bots=["easy"]), stack.player()
    ok(guest.join(game))
    assert refusal(free(guest, game, 3)) == NOT_HOST
    assert refusal(free(aino, game, 2)) == refusal(free(aino, game, 9)) == (404, "not_found")
    ok(free(aino, game, 3))
    assert len(ok(free(aino, game, 1))["game"]["seats"]) == 1
    assert refusal(guest.join(game)) == (403, "blocked")
    assert ok(guest.get("/v1/players/me/games"))["games"] == []

    assert ok(post(aino, game, "start"))["game"]["status"] == "playing"
    assert (
        refusal(free(aino, game, 1))
        == refusal(post(aino, game, "start"))
        == (409, "game_not_waiting")
    )
    assert len(read_log(aino.log(game)).game.seats) == 4


def test_a_guest_can_start_a_public_table_after_a_minute(in_process):
    stack = in_process()
    host, guest, stranger = (stack.player() for _ in range(3))
    public, private = host.create(visibility="public"), host.create()
    for game in (public, private):
        ok(guest.join(game))
        assert refusal(post(guest, game, "start")) == NOT_HOST
    with patch("time.time_ns", return_value=(now() + 60_000) * 10**6):
        assert refusal(post(guest, private, "start")) == NOT_HOST
        assert refusal(post(stranger, public, "start")) == NOT_HOST
        assert ok(post(guest, public, "start"))["game"]["status"] == "playing"


def test_a_game_is_ended_by_a_host_who_watches_or_by_its_only_player(stack, aino):
    shared, (host, guest, _) = seat_players(stack, seats=3)
    assert refusal(post(host, shared, "end")) == refusal(post(guest, shared, "end")) == NOT_HOST
    assert refusal(post(aino, aino.create(), "end")) == (409, "game_not_playing")
    for game in (bots_only(aino, pace_ms=5000), aino.create(bots=["easy"] * 3)):
        assert refusal(post(guest, game, "end")) == NOT_HOST
        assert ok(post(aino, game, "end"))["events"][-1]["reason"] == "ended"


def test_deleting_an_account_ends_the_games_that_only_it_had(stack, aino):
    games = bots_only(aino, pace_ms=5000), aino.create(bots=["easy"] * 3, pace_ms=5000)
    aino.delete("/v1/players/me").raise_for_status()
    assert [stack.spectator().view(game)["status"] for game in games] == ["cancelled"] * 2


def test_a_quick_match_has_no_host(in_process):
    stack = in_process()
    first, second, third = players = [stack.player() for _ in range(3)]
    game, *_ = (quick_match(each) for each in players)
    assert (
        refusal(free(first, game, 1))
        == refusal(first.delete(f"/v1/games/{game['id']}"))
        == NOT_HOST
    )
    left = ok(free(first, game, "me"))["game"]
    assert (left["status"], len(left["seats"]), left["settings"]["rated"]) == ("waiting", 2, True)
    assert ok(first.get("/v1/players/me/games"))["games"] == []
    assert refusal(post(first, game, "start")) == NOT_HOST
    second.delete("/v1/players/me").raise_for_status()
    assert ok(free(third, game, "me"))["game"]["status"] == "cancelled"

    alone = quick_match(first)
    assert ok(first.delete(f"/v1/games/{alone['id']}"))["game"]["status"] == "cancelled"
    ok(post(first, started := quick_match(first), "start"))
    assert refusal(post(first, started, "end")) == NOT_HOST


def test_only_a_quick_match_of_strangers_is_rated_and_bot_accounts_have_their_own(in_process):
    stack = in_process()
    person, friend, bot = stack.player(), stack.player(), stack.player(kind="bot")
    game, bots_game = quick_match(person), quick_match(bot)
    assert [each["seats"][0]["player_kind"] for each in (game, bots_game)] == ["person", "bot"]
    assert refusal(bot.join(game)) == refusal(friend.join(bots_game)) == (403, "blocked")
    assert ok(friend.join(game))["game"]["settings"]["rated"] is False
    assert person.create()["settings"]["rated"] is False
    assert refusal(person.post("/v1/games", json={"rated": True})) == (422, "invalid_request")


def test_seating_a_bot_by_hand_makes_a_quick_match_unrated_and_starting_it_does_not(in_process):
    player = in_process().player()
    game = quick_match(player)
    seated = ok(player.post(f"/v1/games/{game['id']}/bots", json={"level": "easy"}))["game"]
    assert seated["settings"]["rated"] is False
    assert ok(post(player, game, "start"))["game"]["settings"]["rated"] is False

    game = ok(post(player, quick_match(player), "start"))["game"]
    assert not player.post(f"/v1/games/{game['id']}/bots", json={"level": "easy"}).is_success
    assert player.view(game)["settings"]["rated"] is True


def test_a_practice_seed_gives_the_same_deals_whatever_the_entropy(stack, aino):
    hands = []
    for entropy in ("a", "b"):
        game = aino.create(bots=["easy"] * 2, practice={"seed": "s"})
        joined = ok(stack.player().join(game, entropy=entropy))
        assert joined["events"][0]["entropy"] is None
        hands.append(joined["game"]["you"]["hand"])
    assert hands[0] == hands[1]


def test_a_tag_finds_games_again(aino):
    tagged = aino.create(tag="club-1", bots=["easy"] * 3)
    aino.create()
    assert ok(aino.get("/v1/players/me/games?tag=club-1"))["games"] == [tagged]
    for wrong in ("", "a b", "a\n", "x" * 65):
        assert refusal(aino.post("/v1/games", json={"tag": wrong})) == (422, "invalid_request")


def test_a_repeat_of_freeing_a_seat_leaves_its_next_player_alone(stack, aino):
    game, key = aino.create(), {"Idempotency-Key": "k"}
    for _ in range(2):
        ok(stack.player().join(game))
        ok(aino.delete(f"/v1/games/{game['id']}/seats/1", headers=key))
    assert len(aino.view(game)["seats"]) == 2


def test_a_host_is_told_why_a_started_game_cannot_be_cancelled_or_ended(stack):
    game, (host, *_) = seat_players(stack)
    assert "/end" in host.delete(f"/v1/games/{game['id']}").json()["detail"]
    assert "A host who plays" in host.post(f"/v1/games/{game['id']}/end").json()["detail"]
