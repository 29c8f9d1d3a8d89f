"""Which account the page acts for: after a sign-out, with several tabs, and with lost answers."""

import pytest
from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.tables import bots_only, by_suit, seat_players
from tests.harness.waiting import wait_for
from tests.web.games import LOST, hold, lose_answers

ME = "/v1/players/me"
SIGNED_OUT = "This device has been signed out."


def recovery_code(player):
    return ok(player.post(f"{ME}/recovery-code"))["code"]


def sign_out_everywhere(stack, code):
    return stack.spectator().sign_in(recovery_code=code, revoke_others=True)


def switch(visitor, player):
    visitor.sign_in(ok(player.post(f"{ME}/pairing-codes"))["code"])
    visitor.press("Yes, switch")
    expect(name_field(visitor)).to_have_value(ok(player.get(ME))["name"])


def name_field(visitor):
    return visitor.page.get_by_label("Your name")


def test_a_signed_out_browser_says_so_until_it_signs_in_and_makes_no_account(served, aino, visit):
    code, game = recovery_code(aino), served.player("Eino").create()
    visitor = visit(f"/invite/{game['invite_code']}", aino, errors="status of 401", socket=False)
    sign_ups = visitor.requests_to("POST", "/v1/players")
    visitor.sees("You are invited to play")
    visitor.route("**/stream?*", lambda _: None)  # so that the tap is the first to learn
    visitor.page.reload()
    visitor.sees("You are invited to play")
    sign_out_everywhere(served, code)
    visitor.press("Sit down")
    expect(visitor.button("Start afresh")).to_be_visible()
    visitor.page.reload()
    visitor.sees(SIGNED_OUT)
    visitor.inspect("signed-out")

    deletion = visitor.another_tab("/delete-account")
    deletion.sees(SIGNED_OUT)
    expect(deletion.button("Delete my account")).to_have_count(0)
    deletion.inspect("deletion-signed-out")
    visitor.sign_in(code)
    visitor.sees("You are invited to play")
    deletion.sees("You are signed in to Pyrstötähti as Aino.")
    assert (sign_ups, ok(visitor.api.get(ME))["id"]) == ([], aino.id)


def test_starting_afresh_keeps_neither_the_token_nor_the_name(served, aino, visit):
    visitor = visit("/", aino, errors="status of 401")
    expect(name_field(visitor)).to_have_value("Aino")
    sign_out_everywhere(served, recovery_code(aino))
    visitor.press("Start afresh", "Yes, start afresh")
    expect(name_field(visitor)).to_have_value("")
    assert not visitor.api.token


def test_only_a_tap_that_means_it_makes_an_account(aino, visit):
    game = aino.wait_until_finished(bots_only(aino))
    visitor = visit("/delete-account")
    visitor.drop(b"{}")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    visitor.go(f"/player/{aino.id}")
    visitor.press("Block", "Not now", "Report", "Not now")
    visitor.drop(b"{}")
    visitor.press("Not now")
    visitor.go(f"/game/{game['id']}")
    visitor.press("Review the leads")
    visitor.sees("Make an account?")
    visitor.inspect("new-account")
    assert not visitor.api.token
    visitor.press("Yes, make one")
    visitor.sees("Review of deal")
    assert ok(visitor.api.get(ME))["name"] == "Guest"


def test_other_tabs_follow_a_change_of_account_and_drop_their_dialogs(served, aino, visit):
    first = visit("/account", aino)
    second = first.another_tab("/delete-account")
    second.press("Delete my account")
    second.sees("The account of Aino will be deleted.")
    switch(first, served.player("Eino"))
    second.sees("You are signed in to Pyrstötähti as Eino.")
    expect(second.page.get_by_role("dialog")).to_have_count(0)


def test_a_tab_that_missed_a_change_acts_for_the_account_that_it_shows(served, visit):
    game, (aino, other, *_) = seat_players(served, by_suit())
    eino, first = served.player("Eino"), visit("/account", aino, errors="status of 401")
    paths = [f"/game/{game['id']}", f"/player/{other.id}", "/account", "/delete-account"]
    table, profile, account, deletion = tabs = [first.another_tab(it, frozen=True) for it in paths]
    for tab in tabs:
        expect(tab.page.locator("main:not(.loading)")).to_be_visible()
    switch(first, eino)

    table.tap(table.card("2C"))
    wait_for(lambda: aino.events(game, "card_played"))
    profile.press("Block", "Yes, block")
    profile.was_shown("The player is blocked.")
    account.fill("Your name", "Renamed")
    account.press("Save", "Make a recovery code", "Yes, show it")
    account.sees("Write it down now")
    for player, expected in [(aino, ("Renamed", True, 1)), (eino, ("Eino", False, 0))]:
        me, blocks = ok(player.get(ME)), ok(player.get(f"{ME}/blocks"))["blocks"]
        assert (me["name"], me["has_recovery_code"], len(blocks)) == expected

    deletion.press("Delete my account", "Yes, delete it")
    deletion.sees("Your account has been deleted.")
    assert aino.get(ME).status_code == 401
    account.aim(account.button("Add a device")).click()  # which reloads the page
    expect(name_field(account)).to_have_value("Eino")
    assert ok(first.api.get(ME))["id"] == eino.id


def test_a_sign_up_never_replaces_the_account_that_another_tab_has_made(visit):
    first = visit("/account")
    second = first.another_tab("/", frozen=True)
    second.sees("Play against bots")
    first.fill("Your name", "Aino")
    first.press("Sign up")
    first.was_shown("Your name is saved.")
    token = first.api.token
    second.aim(second.button("Play against bots")).click()
    expect(name_field(second)).to_have_value("Aino")
    assert second.api.token == token


def test_what_was_begun_for_one_account_does_not_go_on_with_the_next(served, aino, visit):
    visitor = visit("/", aino, socket=False)
    held, seats = hold(visitor, "**/v1/games"), visitor.requests_to("POST", "/seats")
    visitor.press("Invite friends")
    visitor.follow("Account")
    switch(visitor, served.player("Eino"))
    held[0].continue_()
    visitor.was_shown("The account on this device changed meanwhile.")
    assert seats == []


@pytest.mark.parametrize("lost", [1, None], ids=["once", "until a reload"])
def test_a_first_recovery_code_whose_answer_is_lost_is_made_again(served, aino, visit, lost):
    visitor = visit("/account", aino, errors=LOST, socket=False)
    lose_answers(visitor, "**/recovery-code", "POST", times=lost)
    visitor.press("Make a recovery code", "Yes, show it")
    if not lost:
        visitor.was_shown("The change may have been made")
        visitor.page.unroute("**/recovery-code")
        visitor.page.reload()
        visitor.sees("it never reached you")
        visitor.inspect("account-missed-code")
        visitor.press("Make a recovery code", "Yes, show it")
    code = visitor.page.locator(".code b").inner_text()
    assert served.spectator().sign_in(recovery_code=code).id == aino.id


def test_a_code_that_one_tab_has_shown_is_not_replaced_unasked_by_another(served, aino, visit):
    first = visit("/account", aino)
    second = first.another_tab("/account")
    second.press("Make a recovery code")
    first.press("Make a recovery code", "Yes, show it")
    code = first.page.locator(".code b").inner_text()
    second.press("Yes, show it")
    second.sees("This account already has a recovery code.")
    assert served.spectator().sign_in(recovery_code=code).id == aino.id
