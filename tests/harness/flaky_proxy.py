"""A bad network on loopback: it harms a fifth of the requests, replies and stream messages."""

import asyncio
import random
import re
import threading
from collections import Counter
from contextlib import suppress
from urllib.parse import urlsplit

HARMS = ("drop", "delay", "cut")
STAGES = ("request", "reply", "stream")
"""`stream` is each piece of an event stream after its head."""


class FlakyProxy:
    """Carries one request on each connection. `counts` is by stage and by harm or `pass`.

    Fates are dealt from shuffled packs, so fifteen in a row from the start have every harm.
    The seed fixes their order, though not which of two racing clients meets which.
    """

    def __init__(self, url, seed, longest_delay=0.5):
        self.counts = Counter()
        self._target, self._longest_delay = urlsplit(url), longest_delay
        self._random = random.Random(seed)
        self._fates = {stage: _fates(random.Random(f"{seed} {stage}")) for stage in STAGES}
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        assert self._ready.wait(10), "The proxy did not start."
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(10)

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        self._ready.set()
        await self._stop.wait()
        server.close()

    async def _connect(self, from_client, to_client):
        to_server = None
        with suppress(OSError, EOFError, asyncio.CancelledError):
            head = await from_client.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)\r\ncontent-length: *(\d+)", head)
            body = await from_client.readexactly(int(length[1]) if length else 0)
            head = re.sub(rb"(?i)\r\nconnection:[^\r]*", b"", head)
            request = head[:-2] + b"Connection: close\r\n\r\n" + body
            target = self._target
            from_server, to_server = await asyncio.open_connection(target.hostname, target.port)
            if await self._carry("request", request, to_server):
                await self._answer(from_server, from_client, to_client)
        for writer in filter(None, (to_client, to_server)):
            writer.close()

    async def _answer(self, from_server, from_client, to_client):
        head = await from_server.readuntil(b"\r\n\r\n")
        if b"text/event-stream" not in head:
            await self._carry("reply", head + await from_server.read(), to_client)
        elif await self._carry("reply", head, to_client):
            while (piece := await from_server.read(65536)) and not from_client.at_eof():
                if not await self._carry("stream", piece, to_client):
                    return

    async def _carry(self, stage, data, writer):
        """Whether all of it got through. If not, the connection must end, as TCP has no gaps."""
        fate = next(self._fates[stage])
        self.counts[stage, fate] += 1
        if fate == "delay":
            await asyncio.sleep(self._random.uniform(0, self._longest_delay))
        if fate != "drop":
            writer.write(data[: self._random.randrange(len(data))] if fate == "cut" else data)
            await writer.drain()
        return fate in ("pass", "delay")


def _fates(shuffler):
    pack = [*HARMS, *["pass"] * 4 * len(HARMS)]
    while True:
        yield from shuffler.sample(pack, len(pack))
