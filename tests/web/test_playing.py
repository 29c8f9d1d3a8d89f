import re

import pytest
from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.tables import by_suit, play_to_the_end, seat_players, swap
from tests.harness.waiting import wait_for
from tests.web.games import play_a_deal
from tests.web.visitor import DESKTOP


def play_until(visitors, selector):
    def step():
        for visitor in visitors:
            visitor.lead_if_asked()
        return all(visitor.page.locator(selector).count() for visitor in visitors)

    wait_for(step, selector, seconds=120)


def test_two_people_and_a_bot_finish_a_game_with_an_interruption_and_an_outage(served, visit):
    host = served.player("<b>x</b>")
    clubs, diamonds, hearts, spades = by_suit()
    hands = [clubs + spades[:5], diamonds + spades[5:9], hearts + spades[9:]]
    game = host.create(seats=3, bots=["normal"], practice={"hands": [hands], "seed": "two"})
    first = visit(f"/game/{game['id']}", host, size=DESKTOP)
    second = visit(first.page.get_by_label("Invite link").input_value())
    second.sees("<b>x</b>")
    second.page.get_by_label("Your name").fill("Åsa 🌠")
    second.press("Sit down")
    over_http = first.requests_to("POST", "/plays")

    first.sees("Åsa 🌠")
    expect(second.button("Pyrstötähti!")).to_be_disabled()
    first.tap(first.card("AC"))
    second.press("Pyrstötähti!")
    first.was_shown("Pyrstötähti!", ".call")
    expect(first.page.get_by_role("log")).to_contain_text("Åsa 🌠 interrupts with")
    assert host.events(game, "card_played")[-1]["how"] == "interrupt"

    first.expected_errors = "ERR_INTERNET_DISCONNECTED"
    first.page.context.set_offline(True)
    first.sees("Reconnecting…")
    second.tap(second.card("AD"))
    expect(second.page.locator(".run [data-card=AD]")).to_be_visible()
    first.page.context.set_offline(False)
    expect(first.page.locator(".run [data-card=AD]")).to_be_visible()
    expect(first.page.get_by_text("Reconnecting…")).to_have_count(0)
    second.page.reload()
    second.sees("Your lead")

    play_until([first, second], ".standings")
    chips = sorted((seat["chips"] for seat in host.view(game)["seats"]), reverse=True)
    expect(second.page.locator(".standings .chips")).to_have_text([str(each) for each in chips])
    assert first.page.locator("bdi b").count() == second.page.locator("bdi b").count() == 0
    assert over_http == []


def test_a_whole_game_is_played_where_no_socket_can_open(aino, visit):
    game = aino.create(variant="french", seats=2, bots=["easy"], practice={"seed": "1"})
    visitor = visit(f"/game/{game['id']}", aino, socket=False)
    over_http = visitor.requests_to("POST", "/plays")
    play_until([visitor], ".standings")
    assert over_http


def test_a_name_and_one_tap_start_a_game_that_is_then_among_mine(visit):
    visitor = visit()
    visitor.page.get_by_label("Your name").fill("Väinö")
    visitor.aim(visitor.button("Play against bots")).tap()
    visitor.sees("Your lead")
    assert visitor.api.events(visitor.game, "seat_taken")[-1]["entropy"]
    expect(visitor.page.locator(".hand .card:enabled")).to_have_count(13)
    settings = visitor.api.view(visitor.game)["settings"]
    assert (settings["follow_seconds"], settings["deal_pause_seconds"]) == (20, 600)
    visitor.follow("Home")
    visitor.follow("Your lead")
    visitor.sees("Väinö")


def test_a_game_is_played_by_keyboard_alone(served, visit):
    me = served.player()
    game = me.create(bots=["easy"] * 3, practice={"hands": [by_suit()]})
    page = visit(f"/game/{game['id']}", me, size=DESKTOP).page
    page.get_by_text("Your lead").wait_for()
    for _ in range(3 + 12):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="king of clubs")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="2 of clubs")).to_be_focused()
    page.keyboard.press("Enter")
    assert wait_for(lambda: me.events(game, "deal_ended"))[0]["winner"] == 0


@pytest.mark.parametrize(("motion", "chips"), [("no-preference", 5), ("reduce", 0)])
def test_chips_fly_from_a_won_pot_unless_motion_is_reduced(served, visit, motion, chips):
    me = served.player()
    game = me.create(bots=["easy"] * 3, practice={"hands": [swap(by_suit(), ("2C", "AD"))]})
    visitor = visit(f"/game/{game['id']}", me, reduced_motion=motion)
    visitor.page.evaluate(
        "() => { window.flown = 0; new MutationObserver((changes) => {"
        " flown += changes.filter((each) => each.addedNodes[0]?.matches('.flying')).length"
        " }).observe(document.body, { childList: true }) }"
    )
    visitor.aim(visitor.card("AD")).tap()
    expect(visitor.page.locator(".plate.me .chips")).to_have_text("105")
    assert visitor.page.evaluate("flown") == chips


def test_an_order_is_set_in_words_and_a_seat_is_taken_back(served, visit):
    me = served.player()
    game = me.create(bots=["easy"] * 3, pace_ms=5000)
    visitor = visit(f"/game/{game['id']}", me)
    visitor.press("Comet order")
    visitor.inspect("order")
    visitor.page.get_by_label("When an opponent is down to").select_option("2")
    visitor.page.get_by_role("checkbox", name="king of diamonds").check()
    visitor.press("Save")
    visitor.sees("Order is set")
    assert me.view(game)["you"]["comet_order"] == {"after": ["KD"], "opponent_down_to": 2}

    ok(me.delete(f"/v1/games/{game['id']}/seats/me"))
    visitor.sees("Take my seat back")
    visitor.inspect("autopilot")
    visitor.press("Take my seat back")
    me.wait(game, lambda view: not view["seats"][0]["autopilot"])


def test_a_rank_variant_gives_a_person_time_to_follow_or_pass(served, visit):
    me, pack = served.player(), [card for hand in by_suit() for card in hand]
    settings = {"variant": "french", "seats": 2, "bots": ["easy"], "pace_ms": 5000}
    game = me.create(**settings, follow_seconds=60, practice={"hands": [[pack[4:21], pack[21:38]]]})
    visitor = visit(f"/game/{game['id']}", me)
    visitor.press("Pyrstötähti!")
    visitor.inspect("comet-rank")
    visitor.press("Q")
    visitor.sees("= Q")
    visitor.sees("Your turn: play K")
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"0:[345]\d"))
    visitor.tap(visitor.card("KC"))
    visitor.sees("Stop: the top card")
    expect(visitor.page.locator(".run .won")).to_have_text(["+2", "+1"])
    visitor.tap(visitor.card("QC"))
    visitor.sees("Your turn: you have no K")
    visitor.inspect("table-french")
    visitor.press("Pass")
    passed = wait_for(lambda: me.events(game, "passed"))[0]
    assert (passed["seat"], passed["by"]) == (0, "player")


def test_a_run_tells_who_played_each_card_and_a_comet_between_runs_leaves_it_there(served, visit):
    game, players = seat_players(served, swap(by_suit(), ("KC", "2H"), ("AC", "2S")))
    visitor = visit(f"/game/{game['id']}", players[0], size=DESKTOP)
    visitor.sees("Seat 3 deals, and stakes 15 chips")
    visitor.sees("Forced cards are played for you.")
    visitor.tap(visitor.card("JC"))
    names = ["You", "You", "Seat 2", "Seat 3"]
    expect(visitor.page.locator(".run .by")).to_have_text(names)
    visitor.sees("Stop: the top card")
    visitor.sees("(played for you)")
    ok(players[1].play(game, "9D"))
    expect(visitor.page.locator(".run .by")).to_have_text([*names, "Seat 1"])
    visitor.sees("Stop: the comet")


@pytest.mark.parametrize("seats", [3, 8])
def test_the_whole_table_fits_a_phone(served, visit, seats):
    me, friend = served.player("Päivikki Mäkeläinen-Virtanen 🌠"), served.player("Sirius Black")
    settings = {"turn_seconds": 600, "practice": {"seed": "fits"}, "deal_pause_seconds": 600}
    game = me.create(seats=seats, bots=["easy"] * (seats - 2), **settings)
    ok(friend.join(game))
    visitor = visit(f"/game/{game['id']}", me)
    visitor.sees("Your lead")
    visitor.lead_if_asked()
    visitor.inspect(f"table-{seats}")
    play_a_deal(game, [me, friend])
    visitor.sees("The next deal starts in")
    visitor.inspect(f"sheet-{seats}")


def test_a_player_is_told_when_the_clock_has_led_for_them(served, visit):
    me = served.player()
    game = me.create(bots=["easy"] * 2, turn_seconds=1, pace_ms=5000)
    visitor = visit(f"/game/{game['id']}", me)
    visitor.press("+ Easy bot", "Yes, start")
    visitor.was_shown("Your time ran out")


def test_a_live_game_is_watched_with_no_account(served, visit):
    game, players = seat_players(served, by_suit())
    visitor = visit(f"/game/{game['id']}", locale="fi-FI")
    visitor.sees("on etukäsi ja avaa")
    ok(players[0].play(game, "3C"))
    expect(visitor.page.locator(".run .card")).to_have_count(12)
    assert visitor.page.evaluate("localStorage.length") == 0
    visitor.inspect("watching")


def test_a_game_against_bots_is_ended_and_so_is_its_rematch(served, visit):
    me = served.player()
    game = me.create(seats=3, bots=["easy"] * 2)
    play_to_the_end(game, [me])
    visitor = visit(f"/game/{game['id']}", me)
    visitor.press("Rematch", "More")
    visitor.inspect("menu")
    visitor.press("End the game")
    assert me.view(visitor.game)["status"] == "playing"
    visitor.press("Yes, end it")
    visitor.sees("It was ended before its last deal.")
    visitor.inspect("ended")
    assert me.view(visitor.game)["status"] == "cancelled"
