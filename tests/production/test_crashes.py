"""Many games, played by retrying phones while processes are killed and frozen.

`make soak` runs this for longer, through SOAK_SECONDS.
"""

import json
import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from random import Random
from signal import SIGCONT, SIGSTOP

import pytest

from domain.gamelog.reader import read_log
from service.jobs.job import Job
from tests.harness.client import Client, ok
from tests.harness.command_line import run
from tests.harness.phone import Phone, play_whole_game
from tests.harness.waiting import wait_for

SECONDS = int(os.environ.get("SOAK_SECONDS", "0"))
TABLES = 4
HARMS = list(product(["api", "worker", "thinking", "housekeeping", "redis"], ["kill", "freeze"]))


def do_harm(stack, chance):
    """Each kind of harm at least once, and then more until the time is up."""
    done, end = Counter(), time.monotonic() + SECONDS
    while not done or time.monotonic() < end:
        for role, harm in chance.sample(HARMS, len(HARMS)):
            time.sleep(chance.uniform(0.5, 1.5))  # for the games to get under way again
            victims = {"api": stack.apis, "redis": stack.store.processes}
            housekeeping, thinking, *tables = stack.workers
            victims |= {"housekeeping": [housekeeping], "thinking": [thinking], "worker": tables}
            victim = chance.choice(victims[role])
            if harm == "kill":
                victim.kill()
                time.sleep(chance.uniform(0, 0.5))
                victim.start()
            else:
                victim.signal(SIGSTOP)
                time.sleep(chance.uniform(2.1, 3.5))  # past the store's timeout, maybe past a lease
                victim.signal(SIGCONT)
            done[role, harm] += 1
    return done


def check_phones(stack, game, phones):
    for seat, phone in enumerate(phones):
        with Client(stack.url, phone.token) as client:
            events = client.events(game)
            mine = ok(client.get("/v1/players/me/games"))["games"]
        assert phone.seen == events
        assert phone.acknowledged == [events[each["seq"] - 1] for each in phone.acknowledged]
        assert [each["id"] for each in mine] == [game["id"]]
        assert [each.answer.text for each in phone.commands if not each.answer.is_success] == []
        asked = [each.body for each in phone.commands if each.path.endswith("/plays")]
        made = [each for each in events if (each.get("seat"), each.get("by")) == (seat, "player")]
        assert [(each["seq"] - 1, each["card"]) for each in made] == [
            (body["expected_seq"], body["card"]) for body in asked
        ]


def check_history(stack, games, phones, folder):
    """Every game is in the feed once, and the profiles are what `stats` makes of the exports."""
    operator = stack.operator()
    for job in stack.pending_jobs():  # so that no lease of a killed worker has to run out
        stack.service().jobs.bring_forward(Job.parse(job.decode()))
    wait_for(lambda: not stack.pending_jobs(), seconds=60)
    feed = ok(operator.get("/v1/operator/feed?limit=1000"))
    listed = feed["games"]
    while (feed := ok(operator.get(f"/v1/operator/feed?after={feed['next']}")))["games"]:
        listed += feed["games"]
    assert sorted(each["game_id"] for each in listed) == sorted(each["id"] for each in games)

    exports = (stack.holding(each.token).get("/v1/players/me/logs").content for each in phones)
    (folder / "logs.jsonl").write_bytes(b"".join(exports))
    table = json.loads(run("stats", "--json", folder / "logs.jsonl")[1])["players"]
    assert len(table) == len(phones)
    for row in table:
        (served,) = ok(stack.spectator().get(f"/v1/players/{row['player_id']}"))["stats"]
        assert all(
            served[each] == row[each] for each in ("games", "wins", "deals_won", "net_chips")
        )


@pytest.mark.slow
@pytest.mark.parametrize("cluster", [False, True], ids=["one Redis", "cluster"])
def test_nothing_is_lost_and_every_game_finishes(own_stack, cluster, tmp_path):
    stack = own_stack(cluster=cluster, ARCHIVE_URL=tmp_path / "archive", ARCHIVE_AFTER_SECONDS=1)
    stack.start_worker("housekeeping").start_thinking().start().start_api().start_worker()
    calm, numbers = threading.Event(), count()

    def keep_playing():
        played = []
        while not calm.is_set():
            number = next(numbers)
            variant = ["pyrstotahti", "french", "american"][number % 3]
            settings = {"variant": variant, "pace_ms": number % 2 * 5, "practice": None}
            played.append(play_whole_game(stack.urls, number, patience=90, **settings))
        return played

    def keep_leaving_games_to_bots():
        host, games = Phone(stack.urls, "host", patience=90).sign_up("Host"), []
        while not calm.wait(1):
            games.append(host.create(sit=False, bots=["normal"] * 4, pace_ms=10))
        return games

    with ThreadPoolExecutor(TABLES + 1) as pool:
        tables = [pool.submit(keep_playing) for _ in range(TABLES)]
        unattended = pool.submit(keep_leaving_games_to_bots)
        try:
            harms = do_harm(stack, Random(f"{cluster}{SECONDS}"))
        finally:
            calm.set()
    played, spectator = [each for table in tables for each in table.result()], stack.spectator()
    stack.wait_until_ready()

    for game, phones in played:
        check_phones(stack, game, phones)
    games = [*(game for game, _ in played), *unattended.result()]
    events = 0
    for game in games:
        spectator.wait_until_finished(game, 60)
        log = read_log(spectator.log(game))
        assert log.game.status == "finished"
        events += log.game.seq
    check_history(stack, games, [phone for _, phones in played for phone in phones], tmp_path)
    retries = sum(phone.retries for _, phones in played for phone in phones)
    assert retries
    if cluster:
        assert all(node.keys("*:list:*") for node in stack.store.masters)
    print(f"\n{len(games)} games, {events} events, {harms.total()} harms, {retries} retries")
