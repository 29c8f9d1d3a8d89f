"""Players as light as can be, so that the load takes little CPU from the server."""

import asyncio
import re
from time import time
from uuid import uuid4

from msgspec import json

_LENGTH = re.compile(rb"Content-Length: (\d+)")
_LOWEST_FIRST = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
_PLACES = {card: place for place, card in enumerate(_LOWEST_FIRST)} | {"9D": 99}


class Connection:
    """HTTP/1.1, kept alive. `received` counts every byte, headers too."""

    def __init__(self, port, keys=False):
        self.keys = keys
        self.port, self.received, self._reader, self._writer = port, 0, None, None

    async def send(self, method, path, token, body=None):
        if self._reader is None or self._reader.at_eof():
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        data = json.encode(body) if isinstance(body, dict) else body or b""
        head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n" if data else ""
        head += f"Idempotency-Key: {uuid4()}\r\n" if self.keys and method == "POST" else ""
        self._writer.write(f"{head}\r\n".encode() + data)
        return await self._read(self._reader.readuntil(b"\r\n\r\n"))

    async def call(self, method, path, token, body=None):
        head = await self.send(method, path, token, body)
        answer = await self._read(self._reader.readexactly(int(_LENGTH.search(head)[1])))
        assert head.startswith(b"HTTP/1.1 20"), answer
        return answer

    async def batches(self, path, token):
        """A stream's events, in the batches that they come in."""
        assert (await self.send("GET", path, token)).startswith(b"HTTP/1.1 200")
        async for chunk in self.chunks():
            messages = [each.partition(b"\ndata: ") for each in chunk.split(b"\n\n")]
            yield [json.decode(data) for head, _, data in messages if head.startswith(b"id")]

    async def chunks(self):
        while size := int(await self._read(self._reader.readline()), 16):
            yield await self._read(self._reader.readexactly(size + 2))
        await self._read(self._reader.readline())

    async def _read(self, reading):
        data = await reading
        self.received += len(data)
        return data


class Player:
    """Follows the stream, keeps its own hand, and leads its lowest card that is not the comet."""

    def __init__(self, port, views=False, think=0, keys=False, reviews=False):
        self.reviews = reviews
        self.commands, self.stream = Connection(port, keys), Connection(port)
        self.views, self.think, self.token = views, think, None
        self.on_batch = self.on_lead = lambda *_: None
        self.leads = self.lobby_bytes = 0

    @property
    def received(self):
        return self.commands.received + self.stream.received - self.lobby_bytes

    async def lobby(self, path, body):
        before = self.commands.received
        answer = json.decode(await self.commands.call("POST", path, self.token, body))
        self.lobby_bytes += self.commands.received - before
        return answer

    async def sign_up(self):
        self.token = (await self.lobby("/v1/players", {"name": "Seat 0"}))["token"]
        return self

    async def open_table(self, settings):
        return (await self.lobby("/v1/games", settings))["game"]

    async def join(self, game):
        await self.lobby(f"/v1/games/{game['id']}/seats", {"invite_code": game["invite_code"]})

    def batches(self, game_id):
        path = f"/v1/games/{game_id}/stream{'?views=true' * self.views}"
        return self.stream.batches(path, self.token)

    async def send_lead(self, game_id, card):
        await self.commands.call("POST", f"/v1/games/{game_id}/plays", self.token, {"card": card})

    async def play(self, game_id, seat):
        path, hand, seq, leader, leading = f"/v1/games/{game_id}", set(), 0, None, None
        async for events in self.batches(game_id):
            self.on_batch(events, time())
            for event in events:
                seq, kind = seq + 1, event["type"]
                assert event["seq"] == seq, "a client missed an event"
                if kind == "deal_started":
                    assert sum(event["chips"]) + sum(event["pots"].values()) == 400
                    hand, leader = set(event["hands"][seat]["cards"]), (event["dealer"] + 1) % 4
                elif kind == "card_played":
                    hand.discard(event["card"])
                    leader = None
                elif kind == "run_stopped":
                    leader = event["leader"]
                elif kind == "deal_settled" and self.reviews:
                    leading = asyncio.create_task(self._review(path, event["deal"], leading))
            if events and leader == seat:
                leading = asyncio.create_task(
                    self._lead(game_id, min(hand, key=_PLACES.get), leading)
                )
        assert kind == "game_finished"
        if leading:
            await leading

    async def _review(self, path, deal, previous):
        """Asks for it, and fetches it a second later, as the page does."""
        if previous:
            await previous
        for method in ("POST", "GET"):
            await self.commands.call(method, f"{path}/deals/{deal}/review", self.token)
            await asyncio.sleep(method == "POST")

    async def _lead(self, game_id, card, previous):
        if previous:
            await previous
        if self.think:
            await asyncio.sleep(self.think)
        self.leads += 1
        self.on_lead(time())
        await self.send_lead(game_id, card)


async def sit_down(port, kind=Player, **manner):
    return [await kind(port, **manner).sign_up() for _ in range(4)]


async def play_game(players, **settings):
    game = await players[0].open_table(settings)
    for player in players[1:]:
        await player.join(game)
    await asyncio.gather(*(player.play(game["id"], seat) for seat, player in enumerate(players)))
    return game["id"]
