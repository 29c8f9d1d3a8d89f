"""What only the socket has. `make test-socket` runs the other tests of the API on it."""

import json
import resource
import socket
from contextlib import ExitStack, suppress
from signal import SIGTERM

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from domain.moments import millis
from service.api.routes import OPERATIONS
from tests.harness.client import ok, refusal
from tests.harness.contract import validator
from tests.harness.metrics import scrape
from tests.harness.sockets import Socket
from tests.harness.sub_path import SubPathProxy
from tests.harness.tables import bots_only, by_suit, seat_players
from tests.harness.waiting import wait_for


def refused(answer):
    validator("Problem").validate(answer["body"])
    return answer["status"], answer["body"]["code"]


def handshake(url, **options):
    try:
        with Socket(url, **options):
            return 101
    except InvalidStatus as error:
        return error.response.status_code


def bare_socket(stack, token):
    """A connection that has made the handshake, and that no thread reads."""
    client = socket.create_connection(("127.0.0.1", int(stack.url.rpartition(":")[2])), 30)
    client.sendall(
        b"GET /v1/socket HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Authorization: Bearer %b\r\n\r\n" % token.encode()
    )
    assert client.recv(4096).startswith(b"HTTP/1.1 101")
    return client


def frame(**message):
    data = json.dumps(message).encode()
    assert len(data) < 126
    return bytes([0x81, 0x80 | len(data), 0, 0, 0, 0]) + data


def test_a_browser_signs_up_authenticates_and_plays_on_one_socket(stack):
    with Socket(stack.url) as client:
        assert millis(client.receive()["time"]) > 0
        assert refused(client.call("get_me")) == (401, "unauthenticated")
        token = client.call("create_player", body={"name": "Aino"})["body"]["token"]
        greeting = client.send("authenticate", body={"token": token})
        table = {"bots": ["easy"] * 3, "practice": {"hands": [by_suit()]}, "pace_ms": 5000}
        game = client.call("create_game", body=table)["body"]["game"]
        assert client.receive(greeting)["body"]["name"] == "Aino"

        where = {"game_id": game["id"]}
        stream = client.send("stream_events", where | {"after": game["seq"], "views": True})
        assert client.receive(stream) == {"id": stream, "status": 200}
        assert client.receive(stream) == {"id": stream, "view": game}
        played = client.call("play_card", where, body={"card": "2C"}, brief=True)
        assert played["body"] == {"seq": game["seq"] + 1}
        assert [each["card"] for each in client.receive(stream)["events"]] == ["2C"]
        assert client.receive(stream)["view"]["seq"] == game["seq"] + 1
        assert client.call("stop", {"id": stream})["status"] == 204
        assert client.receive(stream) == {"id": stream, "end": True}


def test_a_brief_command_still_tells_the_id_of_a_new_game(stack, aino):
    with Socket(stack.url, aino.token) as client:
        game = client.call("create_game", brief=True)["body"]["game"]
        answer = client.call("start_game", {"game_id": game["id"]}, brief=True)
    assert list(answer["body"]) == ["seq"]


def test_a_players_stream_has_the_names_of_its_server_sent_twin(stack, aino):
    game = aino.create()
    with Socket(stack.url, aino.token) as client:
        stream = client.send("stream_my_games")
        rests = [client.receive(stream) for _ in range(4)]
    wanted = [{"status": 200}, {"game": game}, {"invitations": []}, {"ready": True}]
    assert rests == [{"id": stream} | each for each in wanted]


def test_every_operation_is_there_but_the_operators_the_probes_and_those_on_logs(stack, aino):
    with Socket(stack.url, aino.token) as client:
        answers = {name: client.call(name, {"no such": 1}) for name in OPERATIONS}
    missing = {name for name, answer in answers.items() if answer["status"] == 404}
    assert {answer["status"] for answer in answers.values()} == {404, 422}
    assert {name for name in missing if not name.startswith("operator_")} == {
        "export_tournament_logs",
        *("check_alive", "check_ready", "get_metrics", "open_socket"),
        *("get_log", "import_log", "export_my_logs"),
    }
    assert missing >= {name for name in OPERATIONS if name.startswith("operator_")}


def test_a_key_is_the_same_key_on_either_transport(stack):
    game, (first, *_) = seat_players(stack, by_suit())
    path, lead = f"/v1/games/{game['id']}/plays", {"card": "AC"}
    answer = ok(first.post(path, json=lead, headers={"Idempotency-Key": "k", "X-Plain": "HTTP"}))
    with Socket(stack.url, first.token) as client:
        repeat = client.call("play_card", {"game_id": game["id"]}, body=lead, key="k")
    assert (repeat["body"], repeat["replayed"]) == (answer, True)


def test_commands_on_one_game_keep_their_order_and_a_long_poll_holds_up_none(stack):
    game, (first, *_) = seat_players(stack, by_suit())
    where, cards = {"game_id": game["id"]}, [f"{rank}C" for rank in "AKQJT9876543"]
    with Socket(stack.url, first.token) as client:
        client.send("list_events", {"game_id": first.create()["id"], "after": 2, "wait": 30})
        sent = [client.send("play_card", where, body={"card": it}, key=it) for it in cards]
        assert [client.receive(each)["status"] for each in sent] == [200] * len(cards)
    assert [each["card"] for each in first.events(game, "card_played")] == cards


@pytest.mark.parametrize(
    ("message", "message_id", "status"),
    [
        ("not JSON", None, 400),
        (b"\xff", None, 400),
        ("[" * 5000, None, 400),
        ("[]", None, 422),
        ('{"op": "get_me"}', None, 422),
        ('{"id": {}, "op": "get_me"}', None, 422),
        ('{"id": "a"}', "a", 422),
        ('{"id": 7, "op": "fly"}', 7, 404),
        ('{"id": 7, "op": "get_me", "colour": 1}', 7, 422),
        ('{"id": 7, "op": "get_me", "params": []}', 7, 422),
        ('{"id": 7, "op": "get_game"}', 7, 422),
        ('{"id": 7, "op": "get_game", "params": {"game_id": {"a": 1}}}', 7, 404),
        ('{"id": 7, "op": "free_seat", "params": {"game_id": "a", "seat": -1}}', 7, 404),
        ('{"id": 7, "op": "create_game", "body": []}', 7, 422),
        ('{"id": 7, "op": "create_game", "key": ""}', 7, 422),
        ('{"id": 7, "op": "authenticate", "body": {}}', 7, 422),
        ('{"id": 7, "op": "stop"}', 7, 422),
    ],
)
def test_a_bad_message_gets_a_problem_and_the_socket_stays_open(
    stack, aino, message, message_id, status
):
    with Socket(stack.url, aino.token) as client:
        client.receive()
        client.wire.send(message)
        assert refused(client.receive(message_id))[0] == status
        client.wire.send(['{"id": "in parts",', '"op": "get_me"}'])
        assert client.receive("in parts")["status"] == 200


def test_a_wrong_token_is_refused_and_never_gives_a_spectators_view(stack, aino):
    assert handshake(stack.url, token="wrong") == 401
    assert refusal(aino.get("/v1/socket", params={"token": aino.token})) == (422, "invalid_request")
    assert refusal(aino.get("/v1/socket")) == (400, "malformed_request")
    with Socket(stack.url) as client:
        assert client.call("authenticate", body={"token": "wrong"})["status"] == 401
        assert client.call("get_game", {"game_id": aino.create()["id"]})["status"] == 401


def test_the_origin_follows_the_cors_setting(own_stack, stack):
    assert handshake(stack.url, origin="https://anywhere.example") == 101
    url = own_stack(CORS_ORIGINS="https://*.example.com").start_api().url
    origins = None, url, "https://app.example.com", "https://app.example.com.evil.example", "null"
    assert [handshake(url, origin=each) for each in origins] == [101, 101, 101, 403, 403]


def test_it_opens_under_a_sub_path(stack):
    with SubPathProxy(stack.url) as proxy, Socket(proxy.url) as client:
        assert client.call("list_variants")["status"] == 200


def test_a_message_past_64_kb_or_a_flood_closes_it(stack, aino):
    with Socket(stack.url, aino.token) as client:
        client.wire.send(["x" * 40_000] * 2)
        assert client.close_code() == 1009
    with Socket(stack.url, max_queue=None) as client:
        with suppress(ConnectionClosed):
            for _ in range(100_000):
                client.wire.send("x")
        assert client.close_code() == 1008
    ok(aino.get("/v1/players/me"))


def test_a_client_that_never_reads_is_cut_off(stack, aino):
    game = aino.wait_until_finished(bots_only(aino, rounds=3))
    ask = frame(id=1, op="list_events", params={"game_id": game["id"], "limit": 10_000})
    with bare_socket(stack, aino.token) as client, pytest.raises(ConnectionError):
        wait_for(lambda: client.sendall(ask * 10), seconds=60)


def test_sigterm_answers_what_is_under_way_and_tells_the_client_to_come_back(own_stack):
    stack = own_stack().start_api()
    player = stack.player()
    where = {"game_id": player.create()["id"], "after": 2}
    with Socket(stack.url, player.token) as client:
        poll, stream = (
            client.send("list_events", where | {"wait": 30}),
            client.send("stream_events", where),
        )
        assert client.receive(stream)["status"] == 200
        stack.apis[0].signal(SIGTERM)
        assert client.receive(poll)["body"]["events"] == []
        assert client.close_code() == 1012
    assert stack.apis[0].popen.wait(9) == 0


def test_an_idle_socket_is_cheap_beats_and_frees_everything(own_stack):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000), hard))
    stack = own_stack(HEARTBEAT_SECONDS=2).start_api()
    player = stack.player()
    follow = frame(id=1, op="stream_events", params={"game_id": player.create()["id"]})
    (server,) = psutil.Process(stack.apis[0].pid).children()
    files, memory = server.num_fds(), server.memory_info().rss
    with ExitStack() as opened:
        clients = [opened.enter_context(bare_socket(stack, player.token)) for _ in range(1000)]
        each = (server.memory_info().rss - memory) / len(clients)
        print(f"{each:.0f} bytes a socket")
        assert each < 40_000
        heard = b""
        while heard.count(b'{"time"') < 2:
            heard += clients[-1].recv(4096)
        for client in clients[:100]:
            client.sendall(follow)
        wait_for(lambda: scrape(player)[("open_streams",)] == 100)
    wait_for(lambda: scrape(player)[("open_streams",)] == 0)
    wait_for(lambda: server.num_fds() <= files + 64, "closed sockets")  # but for Redis's pool
