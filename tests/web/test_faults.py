"""A failure of the network is tried again quietly. A fault in the page's own code never is."""

import pytest

from tests.harness.waiting import wait_for
from tests.web.games import LOST, hold, refuse

APOLOGY = "That did not work. Reload the page"


def expect_fault(visitor, text):
    """Waits for an uncaught error, and takes it off the list that would fail the test."""
    wait_for(lambda: visitor.page.title() and visitor.errors, "an uncaught error")
    assert text in visitor.errors.pop(0)


@pytest.mark.parametrize(("screen", "kind"), [("/game/{id}", "view"), ("/", "game")])
def test_a_fault_in_handling_a_stream_s_message_surfaces(aino, visit, screen, kind):
    game = aino.create()
    visitor = visit("/leaderboard", aino, socket=False)
    message = {"content_type": "text/event-stream", "body": f"event: {kind}\ndata: null\n\n"}
    visitor.route("**/stream*", lambda route: route.fulfill(**message))
    visitor.go(screen.format(**game))
    visitor.sees(APOLOGY)
    expect_fault(visitor, "TypeError")


def test_a_fault_in_opening_a_screen_surfaces(aino, visit):
    visitor = visit("/account", aino, socket=False)
    visitor.route("**/v1/leaderboard?*", lambda route: route.fulfill(json={}))
    visitor.go("/leaderboard")
    visitor.sees(APOLOGY)
    expect_fault(visitor, "TypeError")


def test_a_malformed_request_is_not_taken_for_a_failure_of_the_network(visit):
    name = visit().page.evaluate(
        """async () => (await import("./web/js/api.js"))
          .call("get_server", {}, { "a GET": "has no body" }).catch((error) => error.name)"""
    )
    assert name == "TypeError"


def test_a_stream_that_the_server_refuses_is_not_taken_for_a_lost_connection(aino, visit):
    game = aino.create()
    visitor = visit("/leaderboard", aino, errors="status of 422", socket=False)
    refuse(visitor, "**/stream?*", 422, "invalid_request")
    visitor.go(f"/game/{game['id']}")
    visitor.was_shown("The server did not accept that.")


def test_a_stream_outlasts_the_network_s_failures_and_a_proxy_s_errors(aino, visit):
    game = aino.create()
    visitor = visit("/leaderboard", aino, errors=f"{LOST}|status of 404", socket=False)
    held = hold(visitor, "**/stream?*")
    visitor.go(f"/game/{game['id']}")

    def next_try():
        wait_for(lambda: visitor.page.title() and held, "the page to connect")
        return held.pop()

    next_try().abort()
    next_try().fulfill(status=404, body="No backend")
    visitor.sees("The connection is lost.")
    next_try().continue_()
    visitor.sees_no("The connection is lost.")
    visitor.sees("Waiting for players")
