"""The same light players, each on one WebSocket."""

import asyncio
from collections import defaultdict
from itertools import count
from uuid import uuid4

from msgspec import json

from benchmarks.clients import Player

_HANDSHAKE = (
    b"GET /v1/socket HTTP/1.1\r\nHost: bench\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Socket(asyncio.Protocol):
    """`received` counts every byte, framing and heartbeats too."""

    def __init__(self):
        self.received, self._buffer, self._ids = 0, b"", count(1)
        self._inboxes = defaultdict(asyncio.Queue)

    def connection_made(self, transport):
        self._transport = transport
        transport.write(_HANDSHAKE)

    def data_received(self, data):
        self.received += len(data)
        data = self._buffer + data
        if data.startswith(b"HTTP/1.1 101"):
            data = data.partition(b"\r\n\r\n")[2]
            self._inboxes["open"].put_nowait(True)
        while len(data) > 4 and (size := data[1]):
            start = 4 if size == 126 else 2
            end = start + (int.from_bytes(data[2:4]) if size == 126 else size)
            if len(data) < end:
                break
            message, data = json.decode(data[start:end]), data[end:]
            if "id" in message:
                self._inboxes[message["id"]].put_nowait(message)
        self._buffer = data

    async def open(self, port):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        await self._inboxes["open"].get()

    async def messages(self, op, **more):
        """The answer, and then any messages of its stream."""
        data = json.encode({"id": (own_id := next(self._ids)), "op": op, **more})
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self._transport.write(b"\x81" + size + bytes(4) + data)  # a mask of zeros changes nothing
        while "end" not in (message := await self._inboxes[own_id].get()):
            assert message.get("status", 200) < 300, message
            if not op.startswith("stream"):
                del self._inboxes[own_id]
            yield message
        del self._inboxes[own_id]

    async def call(self, op, **more):
        return (await anext(self.messages(op, **more)))["body"]


class SocketPlayer(Player):
    def __init__(self, port, **manner):
        super().__init__(port, **manner)
        self.socket = Socket()

    @property
    def received(self):
        return self.socket.received - self.lobby_bytes

    async def sign_up(self):
        await self.socket.open(self.commands.port)
        token = (await self._in_lobby("create_player", body={"name": "Seat 0"}))["token"]
        await self._in_lobby("authenticate", body={"token": token})
        return self

    async def open_table(self, settings):
        return (await self._in_lobby("create_game", body=settings, **self._key()))["game"]

    async def join(self, game):
        params, body = {"game_id": game["id"]}, {"invite_code": game["invite_code"]}
        await self._in_lobby("join_game", params=params, body=body, brief=True, **self._key())

    async def batches(self, game_id):
        params = {"game_id": game_id, "views": self.views}
        async for message in self.socket.messages("stream_events", params=params):
            yield message.get("events", [])

    async def send_lead(self, game_id, card):
        where = {"params": {"game_id": game_id}, "body": {"card": card}}
        await self.socket.call("play_card", **where, brief=True, **self._key())

    def _key(self):
        return {"key": str(uuid4())} if self.commands.keys else {}

    async def _in_lobby(self, op, **more):
        before = self.socket.received
        answer = await self.socket.call(op, **more)
        self.lobby_bytes += self.socket.received - before
        return answer
