"""Logs and replays, and what the page says that they prove."""

import re

from playwright.sync_api import expect

from tests.harness.client import ok
from tests.harness.logs import FROZEN, as_log, frozen
from tests.harness.tables import bots_only
from tests.web.games import OFFLINE, imported, refuse


def test_a_dropped_log_is_stepped_scrubbed_played_and_linked(visit):
    visitor = visit()
    page, run = visitor.page, visitor.page.locator(".laid .card:not(.ghost)")
    visitor.drop(FROZEN["pyrstotahti"].read_text("utf-8").encode("utf-16"))
    visitor.press("Yes, make one")
    expect(page.locator(".hands .card")).to_have_count(52)
    visitor.sees("This log is proved")
    visitor.press("Next card")
    expect(run).to_have_count(1)
    visitor.press("Next run")
    expect(run).to_have_count(5)
    visitor.sees("Stop: the top card")
    visitor.inspect("replay")
    visitor.press("Next deal")
    visitor.sees("Deal 2/5")
    visitor.press("Previous card")
    visitor.sees("Väinö won deal 1")
    visitor.inspect("replay-sheet")

    page.get_by_role("slider").fill("15")
    page.wait_for_url(re.compile("/15$"))
    linked = visit(page.url)
    expect(linked.page.locator(".laid .card:not(.ghost)")).to_have_count(2)
    linked.press("Play")
    expect(linked.page).to_have_url(re.compile(r"/([2-9]\d|\d{3})$"))  # event 20 or a later one
    page.get_by_role("slider").press("End")
    visitor.sees("Päivi 🌠 wins")
    visitor.inspect("replay-end")


def test_a_finished_game_opens_as_a_replay_by_its_link(aino, visit):
    game = aino.wait_until_finished(bots_only(aino, variant="american"))
    visitor = visit(f"/game/{game['id']}")
    visitor.follow("Replay")
    expect(visitor.page.locator(".hands .card")).to_have_count(40)
    expect(visitor.page.locator(".chart > svg .line")).to_have_count(4)


def test_a_log_that_does_not_verify_says_why(visit):
    log, visitor = frozen("39-chips"), visit(errors="status of 422")
    log[-1]["payments"][0]["amount"] = 12
    visitor.drop(as_log(log))
    visitor.press("Yes, make one")
    visitor.sees("This log does not verify")
    visitor.sees("Line 23: In this `deal_settled`, `payments[0].amount` is 12")
    visitor.inspect("bad-log")


def test_a_good_log_is_not_blamed_for_the_network(aino, visit):
    visitor = visit("/", aino, errors=OFFLINE)
    visitor.sees("Replay a log")
    visitor.page.context.set_offline(True)
    visitor.drop(FROZEN["french"].read_bytes())
    visitor.sees("The log could not be checked")
    visitor.sees("The server cannot be reached.")
    visitor.page.context.set_offline(False)
    visitor.press("Try again")
    visitor.sees("This log is proved")


def first(log, type):
    return next(at for at, record in enumerate(log) if record.get("type") == type)


def relabelled(log):
    log[1]["settings"]["practice"] = True
    log[first(log, "deal_settled")]["seed"] = "0" * 64
    return log


def test_a_link_to_an_import_tells_what_the_server_could_not_prove(aino, visit):
    log, visitor = frozen("pyrstotahti"), visit(socket=False)
    settled = first(log, "deal_settled")
    words = {
        "shuffles": "its shuffles are not proved",
        "last_shuffle": "last deal’s shuffle is not proved",
        "result": "it has no result",
    }
    for records, doubts in [
        (log, []),
        (log[: settled + 1], ["result"]),
        (relabelled(frozen("pyrstotahti")), ["shuffles"]),
        (log[: settled + 4], ["last_shuffle", "result"]),
    ]:
        answer = ok(aino.post("/v1/replays", content=as_log(records)))
        assert answer["not_proved"] == doubts
        with visitor.page.expect_response("**/*?at=*"):
            visitor.go(f"/replay/{answer['game']['id']}")
        text = visitor.page.locator(".proof").inner_text()
        assert [doubt for doubt in words if words[doubt] in text] == doubts
        assert ("This log is proved" in text) == (not doubts)
        assert ("cut short" in text) == answer["cut_short"]
        assert re.search(rf"kept for 7 days. .* {answer['expires_at'][:4]}", text)
    visitor.inspect("replay-cut-short")


def test_the_link_to_a_moment_is_the_one_on_the_screen_after_a_failed_step(aino, visit):
    game = imported(aino, FROZEN["pyrstotahti"].read_bytes())
    permissions = ["clipboard-read", "clipboard-write"]
    visitor = visit(
        f"/replay/{game['id']}/15",
        errors="status of 429",
        permissions=permissions,
        socket=False,
    )
    visitor.sees("Deal 1/5")
    refuse(visitor, "**/*?at=*", 429, "rate_limited")
    visitor.press("Next deal")
    visitor.was_shown("Too much at once")
    expect(visitor.page.get_by_role("slider")).to_have_value("15")
    visitor.press("Link to this moment")
    visitor.was_shown("Copied.")
    assert visitor.page.evaluate("navigator.clipboard.readText()").endswith(f"{game['id']}/15")


def test_a_game_is_played_on_from_a_moment_of_a_replay(aino, visit):
    source = imported(aino, FROZEN["pyrstotahti"].read_bytes())
    visitor = visit(f"/replay/{source['id']}/15")
    visitor.press("Play from here")
    visitor.pick("Your seat", "2")
    visitor.pick("Bots", "easy")
    visitor.inspect("fork")
    visitor.press("Start playing", "More")
    view = visitor.api.view(visitor.game)
    assert view["forked_from"] == {"game_id": source["id"], "at": 15}
    assert [each["bot"] for each in view["seats"]] == ["easy", "easy", None, "easy", "easy"]
    assert view["settings"]["deal_pause_seconds"] == 600
    visitor.follow("The original game")
    visitor.page.wait_for_url(f"**/replay/{source['id']}/15")
