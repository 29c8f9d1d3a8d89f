"""CPU a game and bytes a lead, beside the peer on the same work."""

import asyncio
import json
import os
import subprocess
from pathlib import Path
from statistics import median
from time import monotonic

from benchmarks.clients import play_game, sit_down
from benchmarks.server import serving
from benchmarks.socket_clients import SocketPlayer
from tests.harness.programs import node_bin

TABLES, WARM_UP_SECONDS = 20, 4
_ARCHIVING_SECONDS = 3


async def _play_for(seconds, tables):
    """Every table starts games for so long, and then finishes the one that it is playing."""
    end = monotonic() + seconds

    async def keep_playing(players):
        games = 0
        while not games or monotonic() < end:
            await play_game(players, pace_ms=0)
            games += 1
        return games

    games = sum(await asyncio.gather(*map(keep_playing, tables)))
    await asyncio.sleep(_ARCHIVING_SECONDS)  # which is part of a game's cost
    return games


async def load(server, seconds, **manner):
    tables = [await sit_down(server.port, **manner) for _ in range(TABLES)]
    players = [player for table in tables for player in table]

    def totals():
        leads, received = (sum(getattr(p, name) for p in players) for name in ("leads", "received"))
        return server.cpu_ms(), leads, received

    await _play_for(WARM_UP_SECONDS, tables)
    cpu_before, leads_before, received_before = totals()
    games = await _play_for(seconds, tables)
    cpu, leads, received = totals()
    by_role = {role: round((cpu[role] - cpu_before[role]) / games, 2) for role in cpu}
    return {
        "games": games,
        "leads": leads - leads_before,
        "server_cpu_ms_per_game": round(sum(by_role.values()), 1),
        "bytes_per_lead_per_client": round(
            (received - received_before) / (leads - leads_before) / 4
        ),
        "by_role": by_role,
    }


def ours(seconds, **manner):
    with serving(ARCHIVE_AFTER_SECONDS=0) as server:
        return asyncio.run(load(server, seconds, **manner))


def peer(seconds, store):
    command = [
        Path(__file__).with_name("peer") / "run",
        "--store",
        store,
        "--seconds",
        str(seconds),
    ]
    env = os.environ | {"PATH": f"{node_bin()}{os.pathsep}{os.environ['PATH']}"}
    return json.loads(subprocess.check_output(command, env=env))


def run(rounds=5, seconds=6):
    contenders = {
        "socket": lambda: ours(seconds, kind=SocketPlayer),
        "peer, file": lambda: peer(seconds, "file"),
        "socket, with keys and views": lambda: ours(
            seconds, kind=SocketPlayer, keys=True, views=True
        ),
        "HTTP": lambda: ours(seconds),
        "peer, memory": lambda: peer(seconds, "memory"),
    }
    results = []
    for _ in range(rounds):
        results.append({})
        for name, contend in contenders.items():
            results[-1][name] = contend()
            print(f"  {name}: {results[-1][name]}", flush=True)
    for mine in (name for name in contenders if not name.startswith("peer")):
        for figure, theirs in [
            ("server_cpu_ms_per_game", "peer, file"),
            ("server_cpu_ms_per_game", "peer, memory"),
            ("bytes_per_lead_per_client", "peer, file"),
        ]:
            ratios = [each[mine][figure] / each[theirs][figure] for each in results]
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"{figure}, {mine} against {theirs}: {median(ratios):.2f}× ({spread})")
