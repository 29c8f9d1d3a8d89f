"""What every screen shares: words, errors, dialogs and the sign of work."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.stack import ROOT
from tests.web.games import hold, refuse


def test_a_dead_link_and_a_dead_token_are_no_dead_end(served, visit):
    gone = served.player()
    gone.delete("/v1/players/me")
    visitor = visit("/game/nothing", errors="status of 40[14]")
    visitor.sees("There is no such game")
    visitor.page.evaluate("(token) => localStorage['pyrstotahti.token'] = token", gone.token)
    visitor.follow("Home")
    visitor.sees("This device has been signed out.")
    visitor.press("Start afresh", "Yes, start afresh", "Play against bots")
    visitor.sees("Your lead")


def test_every_error_code_of_the_manual_has_words_in_both_languages(visit):
    manual = (ROOT / "docs/clients.md").read_text()
    codes = re.findall(r"^\| \d{3} \| `(\w+)` \|", manual, re.MULTILINE)
    assert len(codes) > 30
    english, finnish = visit().page.evaluate(
        """() => Promise.all(["en", "fi"].map(async (name) =>
          (await import(`./web/js/words/${name}.js`)).default.problems))"""
    )
    assert [code for code in codes if english.get(code) == finnish.get(code)] == []


def test_an_error_is_in_the_page_s_language_and_above_an_open_dialog(aino, visit):
    game = aino.create(bots=["easy"] * 3)
    visitor = visit(
        f"/game/{game['id']}", aino, locale="fi-FI", errors="status of 409", socket=False
    )
    visitor.tap(visitor.page.locator(".actions .order"))
    ok(aino.post(f"/v1/games/{game['id']}/end"))
    visitor.press("Tallenna")
    expect(visitor.page.get_by_role("dialog")).to_be_visible()
    visitor.was_shown("Peli ei ole käynnissä.")
    visitor.inspect("error-over-dialog")

    refuse(visitor, "**/comet-order", 409, "code_of_a_later_release")
    visitor.press("Tallenna")
    visitor.was_shown("Toiminto ei onnistunut.")


def test_a_slow_request_shows_that_it_is_working_and_is_sent_once(aino, visit):
    visitor = visit("/", aino, socket=False)
    held = hold(visitor, "**/v1/games")
    visitor.press("Invite friends")
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    expect(visitor.button("Invite friends")).to_have_attribute("aria-busy", "true")
    visitor.press("Invite friends")
    (request,) = held
    request.continue_()
    visitor.sees("Waiting for players")
    expect(visitor.page.get_by_role("progressbar")).to_have_count(0)
    assert len(held) == 1


def test_back_closes_a_dialog_and_a_closed_dialog_costs_no_back(visit):
    visitor = visit("/")
    page, dialog = visitor.page, visitor.page.get_by_role("dialog")
    visitor.follow("Leaderboard")
    visitor.sees("Only quick matches move a rating.")
    visitor.press("Rules")
    visitor.inspect("rules")
    body = page.locator(".dialog-body")
    assert body.evaluate("(node) => node.scrollHeight <= node.clientHeight"), "not on one screen"
    page.go_back()
    expect(dialog).to_have_count(0)
    assert page.url.endswith("#/leaderboard")

    visitor.press("Rules", "Close", "Rules")
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    page.go_back()
    visitor.sees("Play against bots")


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    visitor = visit(locale="fi-FI")
    visitor.sees("Pelaa botteja vastaan")
    visitor.inspect("home-new")
    visitor.press("English")
    visitor.page.reload()
    visitor.sees("Play against bots")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")


def test_both_languages_have_the_same_words(visit):
    english, finnish = visit().page.evaluate(
        """() => Promise.all(["en", "fi"].map(async (name) => {
          const shape = (words) => typeof words !== "object" ? typeof words
            : Object.entries(words).map(([key, each]) => [key, shape(each)]);
          return shape((await import(`./web/js/words/${name}.js`)).default);
        }))"""
    )
    assert english == finnish


def test_the_page_runs_no_script_but_its_own(visit):
    visitor = visit()
    visitor.expected_errors = "Trusted|Content Security Policy"
    policy = visitor.page.request.get(visitor.stack.url).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    with pytest.raises(Exception, match="TrustedHTML"):
        visitor.page.evaluate("document.body.innerHTML = '<img src=x>'")


def test_it_is_my_lead_only_while_the_table_waits_for_my_seat_to_lead(visit):
    def view(kind, seat, me):
        return {"deal": {"turn": kind and {"kind": kind, "seat": seat}}, "you": me}

    me = {"seat": 0}
    others = [view("lead", 1, me), view("follow", 0, me), view(None, 0, me), view("lead", 0, None)]
    answers = visit().page.evaluate(
        "async (views) => views.map((await import('./web/js/parts/turn.js')).isMyLead)",
        [view("lead", 0, me), *others, {"deal": None, "you": me}],
    )
    assert answers == [True] + [False] * 5
