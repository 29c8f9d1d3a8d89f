"""A client for tests. Every answer that it gets is checked against the spec."""

import httpx

from tests.harness import contract
from tests.harness.sockets import ON_SOCKET, SocketTransport
from tests.harness.waiting import wait_for


class Client(httpx.Client):
    def __init__(self, url, token=None, transport=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(
            base_url=url,
            headers=headers,
            timeout=40,
            trust_env=False,
            verify=False,
            transport=transport or (SocketTransport(verify=False) if ON_SOCKET else None),
        )
        self.id, self.token = None, token

    def request(self, *args, **kwargs):
        response = super().request(*args, **kwargs)
        contract.check(response)
        return response

    def sign_up(self, name, **more):
        return self._enter(self.post("/v1/players", json={"name": name, **more}))

    def sign_in(self, **body):
        return self._enter(self.post("/v1/sessions", json=body))

    def _enter(self, response):
        made = ok(response)
        self.id, self.token = made["player"]["id"], made["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def create(self, **settings):
        """The new game's view. It has no pauses and no clock, unless asked."""
        settings = {"pace_ms": 0, "turn_seconds": None} | settings
        return ok(self.post("/v1/games", json=settings))["game"]

    def join(self, game, **body):
        body = {"invite_code": game["invite_code"]} | body
        return self.post(f"/v1/games/{game['id']}/seats", json=body)

    def play(self, game, card, **body):
        return self.post(f"/v1/games/{game['id']}/plays", json={"card": card, **body})

    def order(self, game, **order):
        return self.put(f"/v1/games/{game['id']}/comet-order", json=order)

    def view(self, game, **query):
        return ok(self.get(f"/v1/games/{game['id']}", params=query))

    def events(self, game, type=None):
        page = ok(self.get(f"/v1/games/{game['id']}/events", params={"limit": 10_000}))
        return [event for event in page["events"] if type in (None, event["type"])]

    def log(self, game):
        return self.get(f"/v1/games/{game['id']}/log").raise_for_status().content

    def wait(self, game, condition, seconds=30):
        """The first view that meets the condition."""
        return wait_for(lambda: condition(view := self.view(game)) and view, seconds=seconds)

    def wait_until_finished(self, game, seconds=30):
        return self.wait(game, lambda view: view["status"] == "finished", seconds)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json().get("code")


def to_lead(view):
    turn = view["deal"] and view["deal"]["turn"]
    return bool(turn) and turn["kind"] == "lead" and turn["seat"] == view["you"]["seat"]
