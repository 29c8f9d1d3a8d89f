from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile

from service.games.repository import GameRepository
from tests.harness.client import ok, refusal
from tests.harness.tables import by_suit, play_to_the_end, seat_players


def listed(client, path, **query):
    """The ids on every page."""
    ids = []
    while True:
        page = ok(client.get(path, params=query))
        ids += [game["id"] for game in page["games"]]
        if page["next"] is None:
            return ids
        assert len(page["games"]) == query.get("limit", 20)
        query["cursor"] = page["next"]


def test_an_invite_leads_to_its_game_in_any_case_and_after_the_start(stack, aino):
    game, spectator = aino.create(bots=["easy"] * 3), stack.spectator()
    assert not set(game["invite_code"]) & set("01ILO")
    assert ok(spectator.get(f"/v1/invites/{game['invite_code'].lower()}")) == spectator.view(game)
    for wrong in ("22222222", "*", "ä" * 8):
        assert refusal(spectator.get(f"/v1/invites/{wrong}")) == (404, "not_found")


def test_the_public_list_pages_newest_first_by_status_and_variant(own_stack):
    stack = own_stack().start_api()
    host, spectator = stack.player(), stack.spectator()
    made = [host.create(visibility="public", variant=each) for each in ["french", "american"] * 15]
    born = {game["id"]: host.events(game)[0]["at"] for game in made}
    newest_first = sorted(born, key=lambda each: (born[each], each), reverse=True)
    host.create()
    started = host.create(visibility="public", bots=["easy"] * 3)

    assert listed(spectator, "/v1/games") == listed(spectator, "/v1/games", limit=3) == newest_first
    assert set(listed(spectator, "/v1/games", variant="french")) == {g["id"] for g in made[::2]}
    assert listed(spectator, "/v1/games", status="playing") == [started["id"]]
    ok(stack.player().join(made[0], invite_code=None))
    assert list(spectator.get("/v1/games?cursor=x").json()["errors"]) == ["cursor"]


def test_my_games_tell_where_it_is_my_turn(stack):
    mine, players = seat_players(stack, by_suit())
    theirs, _ = seat_players(stack, by_suit(), players[::-1])
    me, path = players[0], "/v1/players/me/games"
    waiting, left = me.create(), players[1].create()
    ok(me.join(left))
    ok(me.delete(f"/v1/games/{left['id']}/seats/me"))

    assert listed(me, path, limit=1) == [waiting["id"], theirs["id"], mine["id"]]
    assert listed(me, path, your_turn="true", limit=1) == [mine["id"]]
    assert listed(me, path, your_turn="false", status="playing") == [theirs["id"]]
    assert listed(me, path, your_turn="true", status="waiting") == []


def test_quick_matches_at_once_fill_tables_with_no_seat_to_spare(own_stack):
    stack = own_stack(API_PROCESSES=2).start_api()
    players = [stack.player() for _ in range(14)]
    with ThreadPoolExecutor(14) as pool:
        games = list(pool.map(lambda each: ok(each.post("/v1/quick-match"))["game"], players))
    sizes = Counter(game["id"] for game in games)
    assert sorted(sizes.values()) == [2, 4, 4, 4]
    assert games[0]["settings"]["fill_after_seconds"] == 20

    waiting = next(number for number, game in enumerate(games) if sizes[game["id"]] == 2)
    again = ok(players[waiting].post("/v1/quick-match"))
    assert (again["game"]["id"], again["events"]) == (games[waiting]["id"], [])
    other = ok(players[waiting].post("/v1/quick-match", json={"seats": 3}))["game"]
    assert other["id"] not in sizes


def test_all_who_ask_for_a_rematch_land_in_one_new_game(stack, aino):
    players = [aino, stack.player("Eino"), stack.player("Helmi")]
    game = aino.create(bots=["easy"], rounds=1, starting_chips=7, practice={"seed": "x"})
    path = f"/v1/games/{game['id']}/rematch"
    for guest in players[1:]:
        ok(guest.join(game))
    assert refusal(aino.post(path)) == (409, "game_not_finished")
    play_to_the_end(game, players)
    assert refusal(stack.player().post(path)) == (403, "not_seated")

    with ThreadPoolExecutor() as pool:
        (new_id,) = set(pool.map(lambda each: ok(each.post(path))["game"]["id"], players))
    new = ok(aino.post(path))["game"]
    assert (new["id"], new["status"], new["seats"][3]["bot"]) == (new_id, "playing", "easy")
    assert new["settings"] == game["settings"] | {"practice": False}
    assert new["commitment"] != game["commitment"]
    assert aino.view(game)["rematch_id"] == new_id
    assert stack.spectator().view(game)["rematch_id"] is None


def test_a_cancelled_rematch_can_be_offered_again_and_a_bot_sits_in_for_the_deleted(stack):
    game, (first, second, third) = seat_players(stack, seats=3)
    play_to_the_end(game, [first, second, third])
    third.delete("/v1/players/me").raise_for_status()
    path = f"/v1/games/{game['id']}/rematch"
    ok(first.delete(f"/v1/games/{ok(first.post(path))['game']['id']}"))

    offered, joined = ok(second.post(path))["game"], ok(first.post(path))["game"]
    assert (joined["id"], joined["status"]) == (offered["id"], "playing")
    assert [seat["bot"] for seat in joined["seats"]] == [None, None, "normal"]


def test_a_quick_table_that_opens_between_two_reads_is_still_joined(in_process, monkeypatch):
    stack = in_process()
    first, second = stack.player(), stack.player()
    opened = ok(first.post("/v1/quick-match"))["game"]
    load, reads = GameRepository.load, count()
    monkeypatch.setattr(
        GameRepository, "load", lambda *a, **k: load(*a, **k) if next(reads) else None
    )
    assert ok(second.post("/v1/quick-match"))["game"]["id"] == opened["id"]


def test_a_crowd_of_quick_matches_costs_one_write_each(own_stack):
    stack = own_stack(cluster=False).start_api()
    players = [stack.player() for _ in range(80)]
    with stack.redis.monitor() as monitor, ThreadPoolExecutor(80) as pool:
        games = list(pool.map(lambda each: ok(each.post("/v1/quick-match"))["game"], players))
        stack.redis.echo("done")
        commands = takewhile(lambda each: each["command"] != "ECHO done", monitor.listen())
        appends = sum(":receipt:" in each["command"] for each in commands)
    assert set(Counter(game["id"] for game in games).values()) == {4}
    assert 80 <= appends <= 81  # the first is sent again, with its script


def test_people_have_five_seconds_on_turn_in_a_quick_match_of_a_rank_variant(in_process):
    stack = in_process()
    asked = [("person", "french"), ("person", "pyrstotahti"), ("bot", "american")]
    games = [
        ok(stack.player(kind=kind).post("/v1/quick-match", json={"variant": variant}))["game"]
        for kind, variant in asked
    ]
    assert [each["settings"]["follow_seconds"] for each in games] == [5, None, None]


def test_my_games_can_be_listed_by_deadline_a_page_at_a_time(aino):
    def opened(seconds):
        return aino.create(bots=["easy"] * 3, turn_seconds=seconds)["id"]

    no_clock, day, minutes, hour = map(opened, (None, 86_400, 600, 3600))
    waiting = aino.create()["id"]

    def listed(**query):
        page = ok(aino.get("/v1/players/me/games", params={"order": "deadline", **query}))
        return [each["id"] for each in page["games"]], page["next"]

    first, cursor = listed(your_turn=True, limit=3)
    assert (first, listed(your_turn=True, cursor=cursor)) == (
        [minutes, hour, day],
        ([no_clock], None),
    )
    assert listed()[0][-1] == waiting
