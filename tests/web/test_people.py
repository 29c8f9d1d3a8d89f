"""Names, accounts, blocks and reports, profiles and the leaderboard."""

import re

from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.tables import seat_players
from tests.harness.waiting import wait_for
from tests.history.seeding import seed_game

ME = "/v1/players/me"


def test_a_changed_name_is_kept_without_a_game_and_guest_is_never_text(visit):
    visitor = visit()
    field = visitor.page.get_by_label("Your name")
    visitor.press("Invite friends")
    visitor.sees("Guest")
    visitor.follow("Home")
    expect(field).to_have_value("")
    field.fill("Matti")
    field.blur()
    wait_for(lambda: ok(visitor.api.get(ME))["name"] == "Matti")

    field.fill("Maija")
    visitor.page.reload()
    expect(field).to_have_value("Maija")
    wait_for(lambda: ok(visitor.api.get(ME))["name"] == "Maija")
    visitor.page.wait_for_function("() => !localStorage['pyrstotahti.name_unsaved']")
    ok(visitor.api.patch(ME, json={"name": "Renamed elsewhere"}))
    visitor.page.reload()
    expect(field).to_have_value("Renamed elsewhere")

    visitor.expected_errors = "status of 422"
    field.fill("\u2800")
    field.blur()
    visitor.was_shown("That name is not allowed here.")


def test_equal_names_are_told_apart(served, visit):
    players = [served.player(name) for name in ("Tuuli", "tuuli\u200b", "Deneb")]
    game, _ = seat_players(served, players=players, seats=5, bots=["easy"] * 2)
    marks = [f"#{player.id[-3:]}" for player in players]
    visitor = visit(f"/game/{game['id']}", players[0])
    for seat, mark in enumerate([*marks, "bot"]):
        expect(visitor.page.locator(f"[data-seat='{seat}'] .mark")).to_contain_text(mark[-3:])
    expect(visitor.page.locator("[data-seat='4'] .who")).to_have_text("Capella")
    visitor.inspect("namesakes")
    visitor.follow("Home")
    expect(visitor.page.locator(".games li")).to_contain_text(f"{marks[1]}, Deneb {marks[2]}")


def test_a_device_is_paired_and_signed_out(aino, visit):
    first, second = visit("/account", aino, errors="401"), visit("/account", errors="401")
    first.press("Add a device")
    code = first.page.locator(".code b").inner_text()
    second.sees("This device has no account yet.")
    second.inspect("account-new")
    second.fill("Recovery or pairing code", code.lower())
    second.press("Sign in")
    expect(second.page.get_by_label("Your name")).to_have_value("Aino")
    other = first.page.locator(".devices li").filter(has_text="Chrome")
    first.tap(other.get_by_role("button", name="Sign out"))
    first.press("Yes, sign out")
    expect(first.page.locator(".devices li")).to_have_count(1)
    second.page.reload()
    second.sees("This device has been signed out.")

    first.fill("Recovery or pairing code", code)
    first.press("Sign in", "Yes, switch")
    first.was_shown("That code is wrong, used or expired.")
    assert first.api.token == aino.token


def test_a_recovery_code_is_made_replaced_and_used_on_a_new_phone(aino, visit):
    old = visit("/account", aino, errors="status of 403")
    old.fill("Your name", "Aino K.")
    old.press("Save", "Make a recovery code", "Yes, show it")
    first_code = old.page.locator(".code b").inner_text()
    old.press("Add a device")
    old.sees("It works once.")
    old.inspect("account")
    assert first_code not in old.page.evaluate("JSON.stringify(localStorage)")
    old.page.reload()
    old.press("Make a new code")
    old.fill("Current recovery code", "wrong")
    old.press("Replace the code")
    old.was_shown("That is not this account’s recovery code.")
    old.fill("Current recovery code", first_code)
    old.press("Replace the code")

    new = visit("/account")
    new.fill("Recovery or pairing code", old.page.locator(".code b").inner_text())
    new.page.get_by_label("Sign out my other devices").check()
    new.press("Sign in")
    expect(new.page.get_by_label("Your name")).to_have_value("Aino K.")
    assert aino.get(ME).status_code == 401


def test_a_player_at_the_table_is_reported_blocked_and_unblocked(served, visit):
    game, (me, other) = seat_players(served, seats=2, variant="french")
    visitor = visit(f"/game/{game['id']}", me)
    visitor.press("More", "Players")
    visitor.sees("Profile")
    visitor.inspect("players")
    visitor.press("Report")
    visitor.tap(visitor.page.get_by_label("Stalling the game"))
    visitor.inspect("report")
    visitor.press("Send the report")
    visitor.was_shown("Your report has been sent.")
    reports = ok(served.operator().get("/v1/operator/reports?limit=100"))["reports"]
    found = [(it["player_id"], it["reason"], it["game_id"]) for it in reports]
    assert (other.id, "stalling", game["id"]) in found

    visitor.press("More", "Players", "Block", "Yes, block")
    visitor.was_shown("The player is blocked.")
    assert [each["id"] for each in ok(me.get(f"{ME}/blocks"))["blocks"]] == [other.id]
    visitor.go("/account")
    visitor.press("Unblock")
    visitor.sees("You have blocked nobody.")
    assert ok(me.get(f"{ME}/blocks"))["blocks"] == []


def test_the_leaderboard_leads_to_profiles(own_stack, visit):
    stack = own_stack().start_worker("housekeeping").start_api()
    players = [stack.player(name) for name in ("Tuuli", "Tuuli", "Päivikki Mäkeläinen-Virtanen 🌠")]
    seed_game(stack.service(), {each.id: "normal" for each in players}, 1, variant="french")
    board = "/v1/leaderboard?variant=french"
    entries = wait_for(lambda: ok(players[0].get(board))["entries"])
    visitor = visit(f"{stack.url}/#/leaderboard", players[0])
    visitor.sees("Nobody has a rating here yet.")
    visitor.pick("Game", "french")
    ratings = [str(entry["rating"]) for entry in entries]
    expect(visitor.page.locator(".ranking .amount")).to_have_text(ratings)
    expect(visitor.page.locator(".ranking .mark")).to_have_count(2)
    visitor.inspect("leaderboard")

    visitor.follow("Päivikki")
    (stats,) = ok(players[0].get(f"/v1/players/{players[2].id}"))["stats"]
    figures = [str(stats[name]) for name in ("rating", "games", "wins", "deals_won")]
    net = re.compile(f"{abs(stats['net_chips'])}$")
    expect(visitor.page.locator(".figures dd")).to_have_text([*figures, net])
    visitor.sees("The rating is provisional")
    visitor.inspect("profile")
    visitor.page.go_back()
    expect(visitor.page.locator(".ranking li")).to_have_count(3)
