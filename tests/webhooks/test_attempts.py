"""How one attempt is signed and sent, and what its answer leads to."""

import base64
import json
import time
from email.utils import formatdate

import pytest

from service.jobs.store import DueSet
from tests.harness.client import ok
from tests.harness.waiting import wait_for
from tests.webhooks.receiver import SECRET, answer

HOUR = 3600


@pytest.fixture
def start(own_stack, receiver):
    """Starts a service whose webhook worker has these additions to its environment."""

    def make(secret=SECRET, **env):
        receiver.start()
        stack = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=secret)
        direct = {name: value for name, value in stack.env.items() if "proxy" not in name.lower()}
        stack.env = direct | env
        return stack.start_worker("webhooks").start()

    return make


def cancel_a_game(stack):
    """This causes exactly one notice."""
    host = stack.player()
    return ok(host.delete(f"/v1/games/{host.create()['id']}"))["game"]


def failures(stack, game):
    lines = [line for line in stack.logs().splitlines() if "A webhook failed." in line]
    return [json.loads(line) for line in lines if game["id"] in line]


def due_times(stack, game):
    """When the game's pending notices are due, in Unix seconds."""
    jobs = stack.redis.zscan_iter(DueSet("webhooks", game["id"][0]).key, f"webhook {game['id']} *")
    return [at / 1000 for _, at in jobs]


def wait_until_counted(stack):
    client, none = stack.spectator(), "pyrstotahti_webhook_failures_total 0.0"
    wait_for(lambda: none not in client.get("/metrics").text, "a counted failure")


def test_a_410_postpones_a_notice_and_discards_none(start, receiver):
    receiver.script = [answer(410)]
    stack = start()
    first = cancel_a_game(stack)
    assert "410" in wait_for(lambda: failures(stack, first), "a failure")[0]["cause"]
    second = cancel_a_game(stack)
    wait_for(lambda: all(receiver.told("game.cancelled", each) for each in (first, second)))


def test_workers_that_lack_the_url_keep_the_notice_for_one_that_has_it(own_stack, receiver):
    receiver.start()
    stack = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=SECRET).start_api()
    game, whole = cancel_a_game(stack), stack.env
    stack.env = whole | {"PYRSTOTAHTI_WEBHOOK_URL": ""}
    stack.start_worker("housekeeping").start_worker()
    wait_for(lambda: due_times(stack, game)[0] > time.time(), "its lease")
    stack.env = whole
    stack.start_worker("webhooks")
    wait_for(lambda: receiver.told("game.cancelled", game))


def test_retry_after_puts_the_next_attempt_off_by_at_most_an_hour(start, receiver):
    stack = start()
    date = int(time.time()) + 900
    for header, at, pause in [
        ("600", None, 600),
        (formatdate(date, usegmt=True), date, None),
        (time.asctime(time.gmtime(date)), date, None),
        ("9" * 5000, None, HOUR),
        ("Fri, 31 Dec 9999 23:59:59 GMT", None, HOUR),
    ]:
        receiver.script, before = [answer(503, f"Retry-After: {header}")], time.time()
        game = cancel_a_game(stack)
        wait_for(lambda game=game: failures(stack, game), "a failure")
        # Until the job is postponed, its time is the end of a lease of half a minute.
        wait_for(lambda game=game: due_times(stack, game)[0] > time.time() + 60, "the new time")
        (due,) = due_times(stack, game)
        earliest, latest = (at, at + 1) if at else (before + pause, time.time() + pause)
        assert earliest <= due <= latest, header[:40]


def test_a_retry_after_that_is_past_or_unreadable_leaves_the_usual_pause(start, receiver):
    headers = ["0", "-5", "soon", "Sun, 06 Nov 1994 08:49:37 GMT"]
    receiver.script = [answer(429, f"Retry-After: {each}") for each in headers]
    stack = start()
    games = [cancel_a_game(stack) for _ in headers]
    wait_for(lambda: len(receiver.heard) == len(games), "the retries", seconds=20)
    causes = [failure["cause"] for game in games for failure in failures(stack, game)]
    assert causes == ["status 429"] * len(headers)
    for id in receiver.heard:
        times = [each["webhook-timestamp"] for each in receiver.attempts if id in each.values()]
        assert len(times) == len(set(times)), "Two attempts came within one second."


def test_each_secret_signs_and_a_short_one_is_warned_of(start, receiver):
    short, long = (base64.b64encode(bytes(range(size))).decode() for size in (23, 64))
    receiver.secrets = [SECRET, short, long]
    stack = start(f"{SECRET}, {short} whsec_{long[:64]}\n{long[64:]}\n")
    assert "WEBHOOK_SECRET has a secret of under 24 bytes" in stack.logs()
    game = cancel_a_game(stack)
    wait_for(lambda: receiver.told("game.cancelled", game), "a notice that all secrets verify")
    assert short not in stack.logs()


def test_notices_share_a_connection_unless_an_answer_is_long(start, receiver):
    receiver.script = [answer(200, body="x" * size) for size in (2, 2, 1_000_000, 2)]
    stack, connections = start(), []
    for _ in range(4):
        game = cancel_a_game(stack)
        wait_for(lambda game=game: not due_times(stack, game), "the delivery")
        connections.append(receiver.connections)
    assert connections == [1, 1, 1, 2]
    assert "WEBHOOK_SECRET" not in stack.logs()


def test_an_attempt_ends_in_time_though_the_receiver_drips_bytes(start, receiver):
    hung_up = []

    def drip(beginning):
        try:
            yield beginning
            for _ in range(300):
                time.sleep(0.2)
                yield b"x"
        except GeneratorExit:
            hung_up.append(beginning)

    receiver.script = [
        drip(b"HTTP/1.1 200 OK\r\nEndless-Header: "),
        drip(b"HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\n"),
    ]
    stack = start()
    slow_headers = cancel_a_game(stack)
    wait_for(lambda: receiver.attempts, "the first attempt")
    slow_body = cancel_a_game(stack)
    wait_for(lambda: len(hung_up) == 2, "both connections to close", seconds=20)
    wait_for(lambda: failures(stack, slow_headers) and not due_times(stack, slow_body), "the ends")
    assert [each["cause"] for each in failures(stack, slow_headers)] == ["TimeoutError"]
    assert not failures(stack, slow_body)


@pytest.mark.parametrize("proxy", ["ftp://user:hunter2@127.0.0.1:1", "http://127.0.0.1:99999"])
def test_an_unusable_proxy_setting_is_a_failed_attempt(start, receiver, proxy):
    stack = start(HTTP_PROXY=proxy)
    game = cancel_a_game(stack)
    wait_for(lambda: len(failures(stack, game)) > 1, "a second attempt", seconds=20)
    wait_until_counted(stack)
    assert not receiver.attempts
    assert "hunter2" not in stack.logs()
