"""Getting to a table: the home screen, invitations, the waiting room and rematches."""

import re

from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.tables import play_to_the_end, seat_players
from tests.web.games import OFFLINE, finished_together, play_a_deal


def invite(host, game, guest):
    ok(host.post(f"/v1/games/{game['id']}/invitations", json={"player_id": guest.id}))


def test_my_games_are_live_and_have_dates_and_results(served, visit):
    me, friend = served.player("Aino"), served.player("Eino")
    waiting = me.create(seats=2, variant="french")
    for _ in range(9):
        ok(me.delete(f"/v1/games/{me.create()['id']}"))
    visitor = visit("/", me, errors=OFFLINE)
    rows = visitor.page.locator(".games li")
    expect(rows).to_have_text([re.compile(f"French.*{waiting['created_at'][:4]}.*Waiting 1/2")])

    ok(friend.join(waiting))
    expect(rows).to_have_text([re.compile("Eino.*Your lead")])
    visitor.sees("A game is waiting for you")
    end = play_to_the_end(waiting, [me, friend])
    result = "You won" if 0 in end["winners"] else "2nd of 2"
    expect(rows).to_have_text([re.compile(f"{result}{end['seats'][0]['chips']} chips")])

    gone = me.create()
    expect(rows).to_have_count(2)
    visitor.page.context.set_offline(True)
    visitor.sees("Reconnecting…")
    ok(me.delete(f"/v1/games/{gone['id']}"))
    me.create(variant="american", seats=2, bots=["easy"])
    invite(friend, friend.create(), me)
    visitor.page.context.set_offline(False)
    expect(rows).to_have_text([re.compile("American"), re.compile("French")])
    visitor.sees("Eino invites you to play.")
    visitor.inspect("home")


def test_older_games_are_paged(aino, visit):
    for _ in range(6):
        game = aino.create(variant="french", seats=2, sit=False, bots=["easy"] * 2)
        aino.wait_until_finished(game)
    visitor = visit("/", aino)
    expect(visitor.page.locator(".games li")).to_have_count(5)
    visitor.press("Older games")
    expect(visitor.page.locator(".games li")).to_have_count(6)
    visitor.sees_no("Older games")


def test_a_table_that_waits_for_my_ready_is_my_turn_unless_a_bot_plays_for_me(served, visit):
    game, players = seat_players(served, seats=3, variant="french", deal_pause_seconds=600)
    first, second = visit("/", players[0]), visit("/", players[1])
    play_a_deal(game, players)
    for visitor in (first, second):
        expect(visitor.page.locator(".games .hot")).to_have_text("Waits for you")
        visitor.sees("A game is waiting for you")
    ok(players[0].post(f"/v1/games/{game['id']}/ready"))
    ok(players[1].patch(f"/v1/games/{game['id']}/seats/me", json={"autopilot": True}))
    for visitor in (first, second):
        visitor.sees("Back to your game")


def test_games_whose_record_is_lost_are_mentioned(aino, visit):
    visitor = visit("/leaderboard", aino, socket=False)
    answer = {"games": [], "next": None, "unavailable": ["one", "two"]}
    visitor.route("**/players/me/games?*", lambda route: route.fulfill(json=answer))
    visitor.follow("Home")
    visitor.sees("The server cannot find the record of 2 games.")
    visitor.inspect("home-unavailable")


def test_a_stream_that_ends_before_it_starts_is_no_connection(aino, visit):
    aino.create()
    visitor = visit("/leaderboard", aino, socket=False)
    page, tries = visitor.page, visitor.requests_to("GET", "/players/me/stream?friends=true")
    visitor.sees("Only quick matches move a rating.")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    problem = '{"status": 503, "code": "store_unavailable", "detail": "Redis is away."}'
    empty = {"content_type": "text/event-stream", "body": f"retry: 9000\n: {problem}\n\n"}
    page.route("**/players/me/stream?*", lambda route: route.fulfill(**empty))
    visitor.go("/")
    visitor.sees("Reconnecting…")
    page.clock.run_for(8000)
    assert len(tries) == 1
    page.unroute("**/players/me/stream?*")
    page.clock.resume()
    visitor.sees("Waiting 1/4")
    visitor.sees_no("Reconnecting…")


def test_a_recent_opponent_is_invited_and_declines_or_sits(served, visit):
    _, (aino, eino, _) = finished_together(served, "Aino", "Eino", "Åsa")
    host, guest = visit("/", aino), visit("/", eino)
    host.press("Invite friends", "Invite someone you know")
    host.tap(host.page.get_by_role("listitem").filter(has_text="Eino").get_by_role("button"))
    host.sees("Invited")
    host.inspect("opponents")
    guest.follow("Aino invites you to play.")
    guest.sees("You are invited to play")
    guest.press("Sit down")
    host.sees("Seated")

    guest.go("/")
    invite(aino, aino.create(), eino)
    guest.press("Decline", "Yes, decline")
    guest.sees_no("Aino invites you to play.")
    assert ok(eino.get("/v1/players/me/invitations"))["invitations"] == []
    other = served.player("Uusi")
    invite(other, game := other.create(), eino)
    guest.press("Sit down")
    assert guest.game["id"] == game["id"]


def test_an_invitation_follows_its_table_and_always_has_a_way_on(served, visit):
    host = served.player("Aino")
    game, other = host.create(), host.create()
    guest = visit("/invite/22222222", errors="status of 404")
    guest.sees("No game has this invite code.")
    guest.inspect("no-invitation")
    guest.fill("Invite code", f" {game['invite_code'].lower()}")
    guest.press("Join")
    guest.sees("You are invited to play")
    ok(served.player("Eino").join(game))
    guest.sees("Eino")
    guest.inspect("invitation")
    guest.follow("Just watch")
    guest.sees("You are watching.")
    guest.follow("Sit down")
    guest.sees("You are invited to play")
    ok(host.post(f"/v1/games/{game['id']}/start"))
    guest.sees("This game has started without you.")
    guest.follow("Watch it")
    guest.sees("Deal 1/4")

    guest.go(f"/invite/{other['invite_code']}")
    guest.sees("You are invited to play")
    ok(host.delete(f"/v1/games/{other['id']}"))
    guest.sees("The game was cancelled.")
    guest.follow("Home")
    guest.fill("Invite code", "2222 2222")
    guest.press("Join")
    guest.was_shown("Check it for typos.")
    expect(guest.page.get_by_label("Invite code")).to_have_value("2222 2222")


def test_the_host_frees_seats_starts_and_cancels_and_is_asked_first(served, visit):
    aino, eino = served.player("Aino"), served.player("Eino Mäkeläinen-Virtanen")
    game = aino.create(seats=8, bots=["strong"])
    ok(eino.join(game))
    host, guest = visit(f"/game/{game['id']}", aino), visit(f"/game/{game['id']}", eino)
    expect(guest.button("Leave")).to_be_visible()
    expect(guest.page.get_by_role("button", name=re.compile("Free|bot|Cancel"))).to_have_count(0)
    host.sees("Strong bot")
    host.inspect("waiting")
    host.press("Free seat 8", "Free seat 2")
    host.inspect("question")
    host.press("Not now")
    assert [seat["seat"] for seat in aino.view(game)["seats"]] == [0, 1]
    host.press("Free seat 2", "Yes, free it")
    guest.sees("You no longer have a seat at this table.")
    host.press("Start now with bots", "Yes, start")
    host.sees("Your lead")

    other = aino.create()
    host.go(f"/game/{other['id']}")
    host.press("Cancel the game")
    assert aino.view(other)["status"] == "waiting"
    host.press("Yes, cancel it")
    host.sees("Play against bots")
    assert aino.view(other)["status"] == "cancelled"


def test_a_quick_match_says_which_choices_apply_and_when_bots_come(visit):
    first, second = visit(), visit()
    first.sees("takes only Game and Seats from your choices")
    for visitor in (first, second):
        visitor.pick("Game", "american")
        visitor.pick("Seats", "5")
    for visitor in (first, second):
        visitor.press("Quick match")
        visitor.sees("American Comet · 5 seats · rated")
    expect(first.page.get_by_role("timer")).to_have_text(re.compile(r"0:\d\d"))
    assert second.game == first.game
    first.inspect("quick-match")


def test_a_rematch_tells_who_asked_and_who_is_awaited_and_is_offered_only_while_open(served, visit):
    game, (aino, eino, asa) = finished_together(served, "Aino", "Eino", "Åsa")
    first, second = visit(f"/game/{game['id']}", aino), visit(f"/game/{game['id']}", eino)
    first.press("Rematch")
    first.sees("You asked for a rematch.")
    expect(first.page.locator(".roster .free")).to_have_text(["EinoAwaited", "ÅsaAwaited"])
    expect(first.page.get_by_role("button", name="Start now with bots")).to_be_disabled()
    first.inspect("rematch-room")
    second.sees("Aino asks for a rematch. Waiting for you and Åsa.")
    second.inspect("rematch-offer")
    first.press("Leave", "Yes, leave")
    expect(second.button("Rematch")).to_be_visible()

    offer = ok(asa.post(f"/v1/games/{game['id']}/rematch"))["game"]
    second.press("Join the rematch")
    second.sees("Åsa asks for a rematch.")
    aino.delete(f"/v1/players/me/invitations/{offer['id']}").raise_for_status()
    ok(asa.post(f"/v1/games/{offer['id']}/bots", json={"level": "easy"}))
    second.sees("Deal 1/3")
    first.go(f"/game/{game['id']}")
    first.sees("The rematch began without you.")
    expect(first.page.get_by_role("button", name=re.compile("rematch", re.I))).to_have_count(0)
