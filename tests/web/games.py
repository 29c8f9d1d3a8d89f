"""Games and network faults for the browser tests to start from."""

from tests.harness.client import ok, to_lead
from tests.harness.tables import play_to_the_end, seat_players
from tests.harness.waiting import wait_for

OFFLINE = "ERR_INTERNET_DISCONNECTED"
LOST = "ERR_FAILED"


def play_a_deal(game, players):
    """Leads for the players until the first deal is settled. The table must have no pace."""

    def settled():
        for player in players:
            if (view := player.view(game))["last_deal"]:
                return view
            if to_lead(view):
                ok(player.play(game, view["you"]["playable"][0]))
        return None

    return wait_for(settled)


def finished_together(stack, *names):
    """A finished game between people with these names, and those people."""
    players = [stack.player(name) for name in names]
    game, _ = seat_players(stack, players=players, seats=len(names), variant="french")
    return play_to_the_end(game, players), players


def imported(player, log):
    return ok(player.post("/v1/replays", content=log))["game"]


def hold(visitor, url):
    """Holds back the page's requests to this URL, and returns the list that they gather in."""
    held = []
    visitor.route(url, lambda route: held.append(route))
    return held


def lose_answers(visitor, url, method, times=None):
    """The server gets these requests, but the page does not get their answers."""
    lost = []

    def lose(route):
        if route.request.method != method or len(lost) == times:
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    visitor.route(url, lose)


def refuse(visitor, url, status, code):
    problem = {"status": status, "code": code, "detail": "In English."}
    visitor.route(url, lambda route: route.fulfill(status=status, json=problem))
