"""A client that behaves as a good phone app does, whatever the network and the servers do."""

import json
import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import NamedTuple

import httpx

from tests.harness.client import ok, to_lead

_TRY_AGAIN = (429, 503)


class Command(NamedTuple):
    path: str
    body: dict
    answer: httpx.Response
    """The one that ended the retries."""

    @property
    def replayed(self):
        return self.answer.headers.get("Idempotent-Replayed") == "true"


class Phone:
    """Each attempt goes to one of `urls` and may be silent for `timeout` seconds.

    A call gives up after `patience` seconds without progress, or soon after `stop` is set.
    """

    def __init__(self, urls, seed, timeout=2, patience=30):
        self.urls, self.patience, self.stop = urls, patience, threading.Event()
        self.id = self.token = self.view = None
        self.seen = []
        """Every event from the stream, as it came: a repeat or a gap would show."""
        self.acknowledged = []
        """Every event in the answer to a command."""
        self.commands = []
        self.retries = self.connections = self.reloads = 0
        self._cards, self._network = random.Random(seed), random.Random(f"{seed} network")
        self._last_id = self._moved_at = 0
        self._http = httpx.Client(timeout=timeout, trust_env=False, verify=False)

    def close(self):
        self._http.close()

    def sign_up(self, name):
        """This takes no key, so a lost answer leaves an unused player behind."""
        made = ok(self.request("POST", "/v1/players", json={"name": name}))
        self.id, self.token = made["player"]["id"], made["token"]
        self._http.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def create(self, **settings):
        return ok(self.command("/v1/games", settings))["game"]

    def join(self, game):
        body = {"invite_code": game["invite_code"]}
        return ok(self.command(f"/v1/games/{game['id']}/seats", body))["game"]

    def command(self, path, body):
        key = {"Idempotency-Key": str(uuid.uuid4())}
        answer = self.request("POST", path, json=body, headers=key)
        self.commands.append(Command(path, body, answer))
        if answer.is_success:
            self.acknowledged += answer.json()["events"]
        return answer

    def request(self, method, path, **options):
        since = time.monotonic()
        while True:
            answer = None
            with suppress(httpx.TransportError):
                answer = self._http.request(method, self._url(path), **options)
                if answer.status_code not in _TRY_AGAIN:
                    return answer
            self.retries += 1
            self._back_off(answer, since, f"{method} {path}")

    def play(self, game):
        """Follows the game to its end, and leads when it must. The last view."""
        self._last_id = self._moved_at = 0
        self.view, since = None, time.monotonic()
        path = f"/v1/games/{game['id']}/stream?views=true"
        while True:
            busy, resume = None, {"Last-Event-ID": str(self._last_id)}
            self.connections += 1
            with (
                suppress(httpx.TransportError),
                self._http.stream("GET", self._url(path), headers=resume) as answer,
            ):
                if answer.status_code == 204:
                    self.view = ok(self.request("GET", f"/v1/games/{game['id']}"))
                    return self.view
                if answer.status_code in _TRY_AGAIN:
                    busy = answer
                else:
                    assert answer.status_code == 200, answer.read()
                    for message in _messages(answer):
                        before = self._last_id, self._moved_at
                        self._hear(message)
                        if before != (self._last_id, self._moved_at):
                            since = time.monotonic()
                        self._check_patience(since, path)
            self._back_off(busy, since, path)

    def _hear(self, message):
        kind = message.get("event")
        if kind == "reload":
            self.reloads += 1
            self._last_id = self._moved_at = 0
        elif kind == "view":
            self.view = json.loads(message["data"])
            self._lead(self.view)
        elif kind is None and "data" in message:
            self.seen.append(json.loads(message["data"]))
            self._last_id = int(message["id"])

    def _lead(self, view):
        if view["seq"] > self._moved_at and to_lead(view) and view["you"]["playable"]:
            body = {"card": self._cards.choice(view["you"]["playable"])}
            body["expected_seq"] = self._moved_at = view["seq"]
            answer = self.command(f"/v1/games/{view['id']}/plays", body)
            assert answer.status_code in (200, 409), answer.text  # a clock may have led first

    def _url(self, path):
        return self._network.choice(self.urls) + path

    def _back_off(self, answer, since, what):
        told = float(answer.headers.get("Retry-After", 0)) if answer is not None else 0
        self.stop.wait(min(told, self.patience) + self._network.uniform(0.005, 0.03))
        self._check_patience(since, what)

    def _check_patience(self, since, what):
        assert not self.stop.is_set(), f"Stopped during {what}."
        assert time.monotonic() < since + self.patience, f"Tried {what} for {self.patience} s."


def _messages(answer):
    """Only whole messages: one that the connection cuts short is never given."""
    rest = b""
    for piece in answer.iter_bytes():
        *whole, rest = (rest + piece).split(b"\n\n")
        for message in whole:
            yield dict(line.partition(": ")[::2] for line in message.decode().split("\n"))


def play_whole_game(urls, seed, timeout=2, patience=30, **settings):
    """Four phones sign up, sit down and play, in a thread each. The last view, and the phones.

    The first phone is the host. The table has no pauses and no clock, unless asked.
    """
    phones = [Phone(urls, f"{seed} {number}", timeout, patience) for number in range(4)]
    settings = {"pace_ms": 0, "turn_seconds": None, "practice": {"seed": str(seed)}} | settings
    pool = ThreadPoolExecutor(len(phones))
    try:
        game = phones[0].sign_up("Phone 0").create(seats=4, **settings)
        for number, phone in enumerate(phones[1:], 1):
            phone.sign_up(f"Phone {number}").join(game)
        for playing in as_completed([pool.submit(phone.play, game) for phone in phones]):
            playing.result()
        return phones[0].view, phones
    finally:
        for phone in phones:
            phone.stop.set()
        pool.shutdown()
        for phone in phones:
            phone.close()
