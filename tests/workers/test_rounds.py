"""How the clock hands work to Celery, and what shows of a worker that is stuck."""

import json
import os
import subprocess
import sys
from collections import Counter
from signal import SIGCONT, SIGSTOP, SIGTERM

from service.infra.rights import BROKER_PREFIX
from service.infra.wallclock import now
from service.jobs.job import Job
from service.jobs.store import LEASE, DueSet
from service.jobs.workers import on_this_host
from tests.harness.client import ok
from tests.harness.command_line import run
from tests.harness.metrics import scrape
from tests.harness.tables import bots_only, by_suit, seat_players
from tests.harness.waiting import wait_for
from tests.webhooks.receiver import SECRET, Receiver


def tasks_in(stack, queue):
    found = stack.broker.lrange(BROKER_PREFIX + queue, 0, -1)
    return [json.loads(each)["headers"]["task"] for each in found]


def test_a_round_takes_a_newcomer_beside_two_of_a_hosts_older_games(own_stack):
    jobs = own_stack().service().jobs
    for number, host in enumerate(["greedy"] * 30 + ["modest"]):
        jobs.add(Job("game", f"0{number}", host, "thinking"), 1000 + number)
    claimed, following = jobs.claim([DueSet("thinking", "0")], now() + LEASE, 20, 2)
    assert [job.subject for job in claimed] == ["00", "01", "030"]
    assert following == {("thinking", "0"): 1002}


def test_searches_that_no_worker_takes_stay_in_the_outbox_and_their_wait_shows(own_stack):
    stack = own_stack().start()
    host = stack.player()
    first = bots_only(host, level="strong", seats=3)
    wait_for(lambda: tasks_in(stack, "background"))
    later = [bots_only(host, level="strong", seats=3) for _ in range(3)]
    wait_for(lambda: scrape(host)["queue_wait_seconds", "bot_tables"] > 4)
    metrics = scrape(host)
    assert metrics["queue_depth", "bot_tables"] == 4  # the first one's lease has ended
    assert metrics[("overdue_seconds",)] > 4
    assert tasks_in(stack, "background") == ["advance_games"]

    stack.start_worker("thinking")
    for game in (first, *later):
        host.wait_until_finished(game, seconds=90)
    wait_for(lambda: scrape(host).get(("work_lateness_seconds_sum", "bot_table_search"), 0) > 4)


def test_a_backlog_drains_with_each_job_done_once_though_its_leases_have_ended(own_stack):
    with Receiver() as receiver:
        receiver.start()
        stack = own_stack(WEBHOOK_URL=receiver.url, WEBHOOK_SECRET=SECRET).start()
        host = stack.player()
        games = [host.create() for _ in range(80)]
        for game in games:
            ok(host.delete(f"/v1/games/{game['id']}"))
        sent = wait_for(lambda: tasks_in(stack, "webhooks"))
        for member in stack.pending_jobs():
            if member.startswith(b"webhook"):
                stack.service().jobs.bring_forward(Job.parse(member.decode(), "webhooks"))
        assert tasks_in(stack, "webhooks") == sent

        stack.start_worker("webhooks")
        wait_for(lambda: not any(job.startswith(b"webhook") for job in stack.pending_jobs()))
        attempts = Counter(each["webhook-id"] for each in receiver.attempts)
        assert list(attempts.values()) == [1] * len(games)


def test_a_crowd_of_quick_bot_tables_goes_to_the_low_priority_worker(own_stack):
    stack = own_stack().start_api()
    game, (person, *_) = seat_players(stack, by_suit())
    ok(person.play(game, "2C"))
    crowd = [bots_only(person) for _ in range(4)]

    stack.start_worker()
    person.wait(game, lambda view: view["last_deal"])
    wait_for(lambda: tasks_in(stack, "background"))
    for each in crowd:
        person.wait_until_finished(each)


def test_celerys_own_command_reaches_workers_that_started_with_no_warning(own_stack):
    stack = own_stack().start_worker("housekeeping").start()
    ping = [sys.executable, "-m", "celery", "-A", "workers.tasks", "inspect", "ping"]

    def pongs():
        return subprocess.run(ping, env=stack.env, capture_output=True).stdout.count(b"pong")

    wait_for(lambda: pongs() == 2)
    assert (stack.folder / "worker.log").read_text() == ""


def test_a_stuck_worker_shows_in_the_metrics_and_fails_the_probe(own_stack):
    stack = own_stack(THINKING_PROCESSES=1).start_worker("thinking-1")
    client = stack.start_worker("housekeeping").start().spectator()
    thinker, silence = stack.workers[0], ("worker_silence_seconds", on_this_host("thinking-1"))
    wait_for(lambda: run("worker", "--check", **stack.env)[0] == 0)
    assert os.getpriority(os.PRIO_PROCESS, thinker.pid) > os.getpriority(os.PRIO_PROCESS, 0)

    thinker.signal(SIGSTOP)
    wait_for(lambda: scrape(client)[silence] > 2)
    stack.service().heartbeats.report_free(on_this_host("thinking-1"), now() - 60_000)
    status, _, message = run("worker", "--check", **stack.env)
    assert (status, message) == (1, "These workers are not taking work: thinking-1.\n")

    thinker.signal(SIGCONT)
    wait_for(lambda: scrape(client)[silence] < 2)
    thinker.signal(SIGTERM)
    wait_for(lambda: silence not in scrape(client))
