"""What waiting for a replica costs. The replica is on this machine, and syncs its disk too."""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from platformdirs import user_cache_path

from benchmarks.clients import Player
from benchmarks.server import serving
from tests.harness.replicas import ReplicatedPair
from tests.harness.stores import port_of


async def _time_commands(port, keys, count=500):
    player, times = await Player(port, keys=keys).sign_up(), []
    game = (await player.lobby("/v1/games", {"seats": 8}))["game"]
    guest, seats = await Player(port, keys=keys).sign_up(), f"/v1/games/{game['id']}/seats"
    for _ in range(count):
        started = perf_counter()
        await guest.lobby(seats, {"invite_code": game["invite_code"]})
        times.append(perf_counter() - started)
        await guest.commands.call("DELETE", f"{seats}/me", guest.token)
    return 1000 * median(times)


def run():
    with tempfile.TemporaryDirectory(
        dir=user_cache_path("pyrstotahti", ensure_exists=True)
    ) as name:
        pair = ReplicatedPair(Path(name))
        try:
            pair.replica.replicaof("127.0.0.1", port := port_of(pair.master))
            for replicas in ("0", "1", ""):
                with serving(
                    REDIS_URL=f"redis://127.0.0.1:{port}", MIN_REPLICAS=replicas
                ) as server:
                    plain, keyed = (
                        asyncio.run(_time_commands(server.port, k)) for k in (False, True)
                    )
                print(
                    f"MIN_REPLICAS={replicas or 'unset'}: "
                    f"a join takes {plain:.2f} ms, {keyed:.2f} with a key"
                )
        finally:
            pair.kill()
