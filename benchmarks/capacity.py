"""How late the server's cards come at many tables with the default pace."""

import asyncio
import gc
import resource
from contextlib import asynccontextmanager
from functools import cached_property
from random import Random
from time import time

from benchmarks.clients import Player, play_game, sit_down
from benchmarks.server import serving
from benchmarks.socket_clients import SocketPlayer
from benchmarks.timing import percentiles
from domain.moments import millis

PACE_SECONDS = 1


class Tables:
    """Tables that keep playing. A card is due a pace after the event before it, and is late until
    a stream has it. `delays` has those of the forced cards (`auto`) and the bots' leads (`bot`).
    """

    def __init__(self, server, with_bots):
        self.server, self.with_bots = server, with_bots
        self.delays = {"auto": [], "bot": []}

    def ramp(self, count):
        """They arrive over at least half a deal, so that they are at all stages of one."""
        return max(25, count / 15)

    @asynccontextmanager
    async def playing(self, count):
        chance, ramp = Random(1), self.ramp(count)
        self._all = asyncio.gather(*(self._play(chance.uniform(0, ramp)) for _ in range(count)))
        await self.measure(ramp + 5)
        try:
            yield self
        finally:
            self._all.cancel()
            await asyncio.gather(self._all, return_exceptions=True)

    async def measure(self, seconds):
        """Collects `delays` afresh. Gives the cores that each role of the server took."""
        self.delays = {"auto": [], "bot": []}
        before, started = self.server.cpu_ms(), time()
        await asyncio.wait([self._all], timeout=seconds)
        if self._all.done():
            self._all.result()
        spent = self.server.cpu_ms().items()
        return {role: (ms - before[role]) / 1000 / (time() - started) for role, ms in spent}

    async def _play(self, arrival):
        await asyncio.sleep(arrival)
        port, settings = self.server.port, {}
        if self.with_bots:
            players = [await Player(port, views=True, think=2, reviews=True).sign_up()]
            settings = {"bots": ["strong"] * 3}
        else:
            players = await sit_down(port, SocketPlayer, views=True, think=PACE_SECONDS)
        for player in players:
            player.on_batch = self._listener()
        while True:
            await play_game(players, **settings)

    def _listener(self):
        last = None

        def hear(events, at):
            nonlocal last
            for event in events:
                if event.get("by") in self.delays:
                    self.delays[event["by"]].append(at - millis(last) / 1000 - PACE_SECONDS)
                last = event["at"]

        return hear


class BotTables(Tables):
    """Tables of four strong bots, which one host opens within 15 s. A spectator follows each."""

    def ramp(self, count):
        return 15

    async def _play(self, arrival):
        await asyncio.sleep(arrival)
        host = Player(self.server.port)
        host.token = await self._token
        table = {"sit": False, "bots": ["strong"] * 4, "rounds": 10}
        game, hear = (await host.lobby("/v1/games", table))["game"], self._listener()
        async for events in host.stream.batches(f"/v1/games/{game['id']}/stream", None):
            hear(events, time())

    @cached_property
    def _token(self):
        async def sign_up():
            return (await Player(self.server.port).sign_up()).token

        return asyncio.ensure_future(sign_up())


def prepare_for_load():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 50_000), most))
    gc.disable()  # a pause of the players' own would count as the server's lateness


async def _report(tables, count, seconds):
    async with tables.playing(count):
        cores = await tables.measure(seconds)
    by_role = ", ".join(f"{role} {each:.2f}" for role, each in cores.items())
    print(f"{count} tables took {sum(cores.values()):.2f} cores ({by_role})")
    for by, what, bound in [("bot", "bots' leads", 250), ("auto", "forced cards", 100)]:
        if delays := tables.delays[by]:
            punctual = sum(1000 * delay < bound for delay in delays) / len(delays)
            print(f"  {punctual:.2%} of {what} under {bound} ms late: {percentiles(delays)}")


def report(server, count, seconds, with_bots=False, kind=Tables):
    prepare_for_load()
    asyncio.run(_report(kind(server, with_bots), count, seconds))


def run(with_bots, sizes, seconds=40, kind=Tables):
    for count in sizes:
        with serving() as server:
            report(server, count, seconds, with_bots, kind)
