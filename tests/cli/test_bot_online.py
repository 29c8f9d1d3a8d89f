"""Outside bots on a server, with `pyrstotahti bot`."""

import asyncio
import json
import os
import re
import signal
import socket
import threading

import pytest
from bidi import get_display

from pyrstotahti import Client
from service.cli.bots.console import Console
from service.cli.bots.seat import Seat
from tests.harness.client import ok, to_lead
from tests.harness.flaky_proxy import FlakyProxy
from tests.harness.outside_bots import FIRST_CARD, example_bot, python_bot, wait_until_gone
from tests.harness.tables import by_suit, seat_players
from tests.harness.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def online(run, monkeypatch):
    """Starts the command for an account."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def start(account, bot, *options, url=None):
        return run("bot", bot, "--server", url or account.base_url, *options, TOKEN=account.token)

    return start


@pytest.fixture
def robot(stack):
    return stack.player("Robotti", kind="bot")


def invite(host, game, *guests):
    for guest in guests:
        ok(host.post(f"/v1/games/{game['id']}/invitations", json={"player_id": guest.id}))


def has_started(view):
    return view["status"] != "waiting"


def challenge(stack, robot, **settings):
    """A game of the bot's against two `easy` bots, at a stranger's invitation."""
    host = stack.player("Host")
    game = host.create(**{"seats": 3, "sit": False, "bots": ["easy"] * 2} | settings)
    invite(host, game, robot)
    return game


def leads(client, game, seat):
    """Who made the seat's leads."""
    played = client.events(game, "card_played")
    return {card["by"] for card in played if (card["seat"], card["how"]) == (seat, "lead")}


def test_both_examples_finish_20_games_with_a_person_across_a_restart(own_stack, online, tmp_path):
    stack = own_stack().start()
    aino = stack.player("Aino")
    accounts = {name: stack.player(name, kind="bot") for name in ("python", "javascript")}
    bots = [online(account, example_bot(tmp_path, name)) for name, account in accounts.items()]
    games = []
    for _ in range(20):
        games.append(aino.create(seats=3))
        invite(aino, games[-1], *accounts.values())
        aino.wait(games[-1], has_started)
    assert {aino.view(game)["status"] for game in games} == {"playing"}
    for game in games[1:]:
        ok(aino.patch(f"/v1/games/{game['id']}/seats/me", json={"autopilot": True}))

    for process in (*stack.apis, *stack.workers, stack.store):
        process.kill()
    stack.store.start()
    for process in (*stack.apis, *stack.workers):
        process.start()
    stack.wait_until_ready()

    aino = stack.holding(aino.token)
    while to_lead(view := aino.wait(games[0], lambda view: to_lead(view) or view["winners"], 60)):
        ok(aino.play(view, view["you"]["playable"][0]))
    for game in games:
        aino.wait_until_finished(game, 60)
    for seat in (1, 2):
        assert set().union(*(leads(aino, game, seat) for game in games)) == {"player"}
    for bot in bots:
        wait_for(lambda bot=bot: len(re.findall(r": (won|lost) with", bot.output)) == 20)
        assert "Connected again." in bot.output
        assert (bot.stop(), bot.errors) == (0, "")


def test_a_fault_costs_one_lead_and_a_hang_holds_no_other_game(stack, robot, online, tmp_path):
    body = """
        fault = view["settings"]["tag"] if view["deal"]["number"] == 1 else None
        if fault == "hangs": os.system("echo hanging >&2; sleep 600")
        if fault == "raises": raise ValueError("\\x1b[2J")
        if fault == "exits": os._exit(7)
        if fault == "rubbish": return "rubbish"
        if fault == "illegal": return {"card": view["you"]["hand"][0], "as_rank": "K"}
        assert "PYRSTOTAHTI_TOKEN" not in os.environ
        return {"card": view["you"]["playable"][-1]}
    """
    told = {
        "raises": "ValueError: \ufffd[2J",
        "exits": "It exited with status 7",
        "rubbish": 'It answered `"rubbish"`',
        "illegal": "It made an illegal lead",
    }
    bot = online(robot, python_bot(tmp_path, body), "--time-limit", 600)
    hung = challenge(stack, robot, tag="hangs")
    wait_for(lambda: "hanging" in bot.errors, "the bot to hang")
    games = {tag: challenge(stack, robot, tag=tag) for tag in (*told, "sound")}
    for game in games.values():
        robot.wait_until_finished(game)
    assert robot.view(hung)["deal"]["played"] == []

    family = bot.family()
    assert bot.stop(signal.SIGINT) == 0
    wait_until_gone(family)
    pattern = (
        r"failed in deal 1 of game (\w+), so (\w\w) is led for it. (.*?)\nIts view was: (.*?)\n"
    )
    found = re.findall(pattern, bot.errors, re.S)
    assert {json.loads(view)["settings"]["tag"] for *_, view in found} == told.keys()
    for game_id, card, message, line in found:
        view = json.loads(line)
        assert told[view["settings"]["tag"]] in message
        assert robot.events({"id": game_id})[view["seq"]]["card"] == card
    assert len(found) == bot.errors.count(" failed in ")
    assert "service/cli" not in bot.errors


def test_a_bot_that_always_fails_takes_no_seat(robot, online, tmp_path):
    bot = online(robot, python_bot(tmp_path, "return 1 / 0"))
    assert bot.process.wait(60) == 1
    assert re.search("failed in a trial lead.*ZeroDivisionError", bot.errors, re.S)


def test_online_a_bot_is_shown_the_moves_of_its_deal(stack, robot, online, tmp_path):
    body = """
        import pyrstotahti
        cards = [each["card"] for each in view["history"] if each["type"] == "card_played"]
        assert cards == view["deal"]["played"]
        return pyrstotahti.answer(view, pyrstotahti.observation(view)["action_mask"].argmax())
    """
    bot = online(robot, python_bot(tmp_path, body))
    robot.wait_until_finished(game := challenge(stack, robot, variant="french"))
    assert (leads(robot, game, 0), bot.errors) == ({"player"}, "")


def test_a_late_answer_is_not_taken_for_the_next_lead(stack, robot, online, tmp_path):
    body = "if view['seq'] == 5 and len(view['seats']) == 3: time.sleep(3)\n"
    bot = online(robot, python_bot(tmp_path, body + FIRST_CARD), "--time-limit", 2)
    robot.wait_until_finished(challenge(stack, robot))
    assert bot.errors.count(" failed in ") == bot.errors.count("time limit of 2 s") == 1


def test_on_a_bad_network_each_move_is_sent_again_with_its_key(stack, robot, online, tmp_path):
    plays = []

    class Recording(FlakyProxy):
        """It does harm from the first play on, until two plays have been sent again."""

        async def _carry(self, stage, data, writer):
            if stage == "request" and b"/plays " in data:
                key = re.search(rb"(?i)idempotency-key: (\S+)", data)[1]
                plays.append((key, json.loads(data.partition(b"\r\n\r\n")[2])["expected_seq"]))
            if not plays or len(plays) - len(set(plays)) >= 2:
                writer.write(data)
                return True
            return await super()._carry(stage, data, writer)

    with Recording(stack.url, seed=1, longest_delay=0.05) as proxy:
        bot = online(robot, python_bot(tmp_path), url=proxy.url)
        robot.wait_until_finished(challenge(stack, robot, rounds=5), 90)
        assert (bot.stop(), bot.errors) == (0, "")
    keys, seqs = zip(*plays, strict=True)
    assert len(set(keys)) == len(set(seqs)) < len(plays)


@pytest.mark.parametrize("variant", ["french", "american"])
def test_nobody_waits_for_a_bot_to_follow_or_be_ready(stack, robot, online, tmp_path, variant):
    bot = online(robot, python_bot(tmp_path))
    waits = {"follow_seconds": 60, "deal_pause_seconds": 3600, "practice": {"seed": "1"}}
    game = challenge(stack, robot, variant=variant, **waits)
    robot.wait_until_finished(game)
    moves = [it for it in robot.events(game) if it.get("seat") == 0 and "by" in it]
    assert {(it["type"], it.get("how"), it["by"]) for it in moves} == {
        ("card_played", "lead", "player"),
        ("card_played", "follow", "player"),
        ("passed", None, "player"),
    }
    assert bot.errors == ""


def test_it_takes_its_seat_back_and_leaves_its_order(aino, robot, online, tmp_path):
    game = aino.create(seats=3, bots=["easy"], practice={"seed": "1"})
    ok(robot.join(game))
    ok(robot.delete(f"/v1/games/{game['id']}/seats/me"))
    online(robot, example_bot(tmp_path, "python"))
    robot.wait(game, lambda view: not view["seats"][1]["autopilot"])
    while to_lead(view := aino.wait(game, lambda view: to_lead(view) or view["winners"])):
        ok(aino.play(view, view["you"]["playable"][0]))
    assert robot.view(game)["you"]["comet_order"] == {"opponent_down_to": 2}


def test_it_leaves_a_table_that_does_not_start_and_may_be_asked_back(aino, robot, online, tmp_path):
    bot = online(robot, python_bot(tmp_path), "--leave-after", 1)
    game = aino.create()
    for times in (1, 2):
        invite(aino, game, robot)
        wait_for(lambda times=times: bot.output.count("left before the start") == times)
    assert [it["seat"] for it in aino.events(game, "seat_left")] == [1, 1]


def test_an_invitation_that_comes_while_it_is_leaving_is_taken_up(aino, robot, online, tmp_path):
    released = threading.Event()

    class Holding(FlakyProxy):
        """It holds back the answer to the bot's leaving, and does no other harm."""

        async def _carry(self, stage, data, writer):
            if stage == "reply" and b'"seat_left"' in data:
                await asyncio.to_thread(released.wait, 30)
            writer.write(data)
            return True

    with Holding(str(robot.base_url), seed=1) as proxy:
        bot = online(robot, python_bot(tmp_path), "--leave-after", 1, url=proxy.url)
        game = aino.create()
        invite(aino, game, robot)
        wait_for(lambda: aino.events(game, "seat_left"), "the bot to leave")
        invite(aino, game, robot)
        aino.wait(game, lambda view: len(view["seats"]) == 2)
        assert "left before the start" not in bot.output
        released.set()
        wait_for(lambda: bot.output.count("left before the start") == 2, "it to leave again")


def test_bots_meet_in_a_quick_match_and_queue_for_the_next(own_stack, online, tmp_path):
    stack = own_stack().start()
    ours, *others = (stack.player(f"Bot {number}", kind="bot") for number in range(4))
    online(ours, python_bot(tmp_path), "--quick-match")

    def waiting():
        return ok(ours.get("/v1/players/me/games?status=waiting"))["games"]

    (first,) = wait_for(waiting)
    for other in others:
        assert ok(other.post("/v1/quick-match"))["game"]["id"] == first["id"]
    wait_for(lambda: leads(ours, first, 0) == {"player"})
    (second,) = wait_for(waiting)
    assert (second["origin"], len(second["seats"])) == ("quick_match", 1)


def test_a_wrong_token_or_url_gets_one_sentence(stack, robot, online, run, tmp_path):
    bot, banned = python_bot(tmp_path), stack.player("Banned", kind="bot")
    ok(stack.operator().patch(f"/v1/operator/players/{banned.id}", json={"banned": True}))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        cases = {
            "Set PYRSTOTAHTI_TOKEN": run("bot", bot, "--server", stack.url),
            "is not a token": run("bot", bot, "--server", stack.url, TOKEN="ä b"),
            "does not know the token": online(stack.holding("wrong"), bot),
            "is banned": online(banned, bot),
            "must be a URL": online(robot, bot, url=stack.url.removeprefix("http://")),
            f"answers at {nowhere}": online(robot, bot, url=nowhere),
            "There is no such route": online(robot, bot, url=f"{stack.url}/game"),
            "has no function named play": online(robot, bot.replace(":lead", ":play")),
        }
        for told, command in cases.items():
            assert told in command.refusal()


def test_it_stops_when_its_account_is_banned(stack, robot, online, tmp_path):
    bot = online(robot, python_bot(tmp_path), url=f"{stack.url}/v1/")
    wait_for(lambda: f"Robotti is online as player {robot.id}" in bot.output)
    family = bot.family()
    ok(stack.operator().patch(f"/v1/operator/players/{robot.id}", json={"banned": True}))
    assert bot.process.wait(30) == 1
    assert bot.errors == "The account of the token in PYRSTOTAHTI_TOKEN is banned.\n"
    wait_until_gone(family)


def test_it_stops_whichever_of_its_threads_gets_the_signal(robot, online, tmp_path):
    bot = online(robot, python_bot(tmp_path))
    wait_for(lambda: "is online" in bot.output)
    os.kill(bot.process.threads()[-1].id, signal.SIGTERM)  # Linux prefers the thread that is named
    assert bot.process.wait(30) == 0


def test_a_name_in_any_script_upsets_no_terminal(stack, robot, online, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    bot, host = online(robot, python_bot(tmp_path)), stack.player("彗星")
    invite(host, host.create(seats=3, bots=["easy"]), robot)
    wait_for(lambda: r"playing against \u5f57\u661f, easy." in bot.output)


def test_right_to_left_names_keep_their_places_in_a_line(stack, online, tmp_path):
    robot, host, guest = stack.player("רובוט", kind="bot"), stack.player("דנה"), stack.player("عمر")
    bot, game = online(robot, python_bot(tmp_path)), host.create(seats=3)
    ok(guest.post(f"/v1/games/{game['id']}/seats", json={"invite_code": game["invite_code"]}))
    invite(host, game, robot)
    wait_for(lambda: "playing against" in bot.output)
    shown = re.sub("[\u2068\u2069]", "", "\n".join(map(get_display, bot.output.splitlines())))
    assert shown.startswith(f"{'רובוט'[::-1]} is online as player {robot.id}.")
    assert f"playing against {'דנה'[::-1]}, {'عمر'[::-1]}." in shown


def test_text_from_a_server_cannot_control_the_terminal(capsys):
    Console().say("Aino\x1b]0;title\x07\nGame 1: won\u202e")
    assert capsys.readouterr().out == "Aino\ufffd]0;title\ufffd\ufffdGame 1: won\ufffd\n"


def test_a_late_answer_to_a_join_does_not_hide_a_newer_view_from_the_stream(stack, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    joined, (first, *_) = seat_players(stack, by_suit())
    newer = ok(first.play(joined, "AC"))["game"]
    with Client(stack.url) as client:
        seat = Seat(joined, client.player(first.token), None, None, 300)
        for view in (newer, joined):
            seat.inbox.put(view)
        assert seat._next(joined)["seq"] == newer["seq"] > joined["seq"]
