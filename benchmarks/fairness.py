"""How late 100 tables' cards come while one player takes all that the default limits allow."""

import asyncio
import socket
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import randint
from time import monotonic

from msgspec import json

from benchmarks.capacity import BotTables, Tables, prepare_for_load
from benchmarks.clients import Connection, Player
from benchmarks.server import serving
from benchmarks.timing import percentiles

SECONDS, CONNECTIONS = 15, 30
LONGEST = {"sit": False, "seats": 8, "rounds": 10, "bots": ["easy"] * 8, "pace_ms": 0}


async def _flood(port, token, request):
    """Sends requests on many connections, each as soon as the last is answered or refused."""
    end = monotonic() + SECONDS

    async def keep_sending(connection):
        while monotonic() < end:
            method, path, body = request()
            try:
                await connection.call(method, path, token, body)
            except AssertionError as refusal:
                if b"rate_limited" not in refusal.args[0]:
                    raise
                await asyncio.sleep(1)

    await asyncio.gather(*(keep_sending(Connection(port)) for _ in range(CONNECTIONS)))


def _abuse(name, port, game):
    """Runs in a process of its own, so that its work does not delay the other players' clocks."""

    async def run():
        token, path = (await Player(port).sign_up()).token, f"/v1/games/{game['id']}"
        log = await Connection(port).call("GET", f"{path}/log", token)
        table, paced = ({"sit": False, "pace_ms": pace} for pace in (0, 1))
        requests = {
            "moments": lambda: ("GET", f"{path}?at={randint(1, game['seq'])}", None),
            "last events": lambda: ("GET", f"{path}/events?after={game['seq'] - 1}", None),
            "all events": lambda: ("GET", f"{path}/events?limit=10000", None),
            "logs": lambda: ("GET", f"{path}/log", None),
            "forks": lambda: ("POST", f"{path}/forks", {"at": game["seq"] - 9, "seat": 0}),
            "imports": lambda: ("POST", "/v1/replays", log),
            "easy tables": lambda: ("POST", "/v1/games", table | {"bots": ["easy"] * 4}),
            "paced tables": lambda: ("POST", "/v1/games", paced | {"bots": ["easy"] * 4}),
            "strong tables": lambda: ("POST", "/v1/games", table | {"bots": ["strong"] * 4}),
        }
        await _flood(port, token, requests[name])
        if "tables" in name:
            await _until_no_game_is_open(port, token)

    asyncio.run(run())


async def _until_no_game_is_open(port, token):
    connection, path = Connection(port), "/v1/players/me/games?status=playing&limit=1"
    while json.decode(await connection.call("GET", path, token))["games"]:
        await asyncio.sleep(0.5)


async def _longest_game(port):
    host = await Player(port).sign_up()
    game = (await host.lobby("/v1/games", LONGEST))["game"]
    await _until_no_game_is_open(port, host.token)
    return json.decode(await host.commands.call("GET", f"/v1/games/{game['id']}", None))


async def _beside_abuses(server):
    game = await _longest_game(server.port)
    abuses = "moments", "last events", "all events", "logs", "imports", "forks", "easy tables"
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        tables, bot_tables = Tables(server, with_bots=True), BotTables(server, with_bots=True)
        async with tables.playing(100), bot_tables.playing(20):
            for name in ("nothing", *abuses, "paced tables", "strong tables"):
                abuse = name != "nothing" and pool.submit(_abuse, name, server.port, game)
                await asyncio.gather(*(it.measure(SECONDS + 1) for it in (tables, bot_tables)))
                leads, cards = (percentiles(tables.delays[by]) for by in ("bot", "auto"))
                print(f"Beside {name}: bots' leads {leads}; forced cards {cards}", flush=True)
                print(f"  leads at tables of bots alone {percentiles(bot_tables.delays['bot'])}")
                if abuse:
                    await asyncio.wrap_future(abuse)


def unsent_bytes(port):
    """What the kernel holds for sending, over all the server's connections."""
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
    return sum(int(row[4].split(":")[0], 16) for row in rows if row[1].endswith(f":{port:04X}"))


async def _weigh_unread_streams(server, count=200):
    def weight():
        processes = server.process.children(recursive=True)
        api = (each for each in processes if "service.api.server" in each.cmdline())
        return sum(each.memory_info().rss for each in api), unsent_bytes(server.port)

    game = await _longest_game(server.port)
    await asyncio.sleep(3)  # for its compaction
    before, streams = weight(), []
    for _ in range(count):
        streams.append(socket.create_connection(("127.0.0.1", server.port)))
        streams[-1].sendall(b"GET /v1/games/%b/stream HTTP/1.1\r\n" % game["id"].encode())
        streams[-1].sendall(b"Host: bench\r\n\r\n")
    await asyncio.sleep(20)
    own, kernel = ((a - b) / count / 1000 for a, b in zip(weight(), before, strict=True))
    print(f"An unread stream holds {own:.0f} KB in the API and {kernel:.0f} KB in the kernel")


def run():
    prepare_for_load()
    with serving(RATE_LIMITS="on") as server:
        asyncio.run(_weigh_unread_streams(server))
    with serving(RATE_LIMITS="on") as server:
        asyncio.run(_beside_abuses(server))
