"""A crowd that asks for a quick match at the same moment."""

import asyncio
from collections import Counter
from time import perf_counter

from benchmarks.clients import Player
from benchmarks.server import serving

SIZES = 100, 300, 1000


def run():
    for processes in (1, 2):
        for size in SIZES:
            with serving(RATE_LIMITS="on", API_PROCESSES=processes) as server:
                seconds, cpu_ms, tables = asyncio.run(_burst(server, size))
            print(
                f"{processes} API processes, {size} players: seated in {seconds:.1f} s at "
                f"{tables} tables, for {cpu_ms / size:.1f} ms of CPU each",
                flush=True,
            )


async def _burst(server, size):
    players = [await Player(server.port, keys=True).sign_up() for _ in range(size)]
    started, before = perf_counter(), sum(server.cpu_ms().values())
    answers = await asyncio.gather(*(each.lobby("/v1/quick-match", {}) for each in players))
    seconds, cpu_ms = perf_counter() - started, sum(server.cpu_ms().values()) - before
    tables = Counter(each["game"]["id"] for each in answers)
    assert set(tables.values()) == {4}, "a table was left with a free seat"
    return seconds, cpu_ms, len(tables)
