"""A TCP proxy on loopback that cuts connections at random bytes, whatever protocol they carry."""

import random
import re
import socket
from collections import Counter
from contextlib import suppress
from math import inf
from threading import Event, Lock, Thread
from urllib.parse import urlsplit

_UPGRADE = re.compile(rb"(?i)\r\nupgrade: *websocket\r\n")
_REFUSAL = b"HTTP/1.1 %d No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class CuttingProxy:
    """Each connection carries up to `up` bytes to the server and `down` bytes back, or is cut.

    The seed fixes the limits of the nth connection, and None is no limit. With `refuse_upgrades`,
    an HTTP status, that is the answer to every WebSocket handshake. All three may be changed while
    it runs. `cuts` counts by "up" and "down", and `upgrades` counts the handshakes asked for.
    """

    def __init__(self, url, seed=0, up=3000, down=30_000, refuse_upgrades=None):
        self.up, self.down, self.refuse_upgrades = up, down, refuse_upgrades
        self.cuts, self.upgrades = Counter(), 0
        self._target = ("127.0.0.1", urlsplit(url).port)
        self._random, self._counting, self._silenced = random.Random(seed), Lock(), Event()
        self._listening = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.url = f"http://127.0.0.1:{self._listening.getsockname()[1]}"

    def __enter__(self):
        self._accepting = Thread(target=self._accept, daemon=True)
        self._accepting.start()
        return self

    def __exit__(self, *_):
        _shut(self._listening)
        self._accepting.join()
        for each in (self._listening, *self._sockets):
            _shut(each)
            each.close()

    def cut_all(self):
        """Ends every open connection now. These cuts are not counted."""
        _shut(*self._sockets)

    def silence(self):
        """The open connections stay open, and whatever is sent on them is lost."""
        silenced, self._silenced = self._silenced, Event()
        silenced.set()

    def _accept(self):
        with suppress(OSError):
            while client := self._listening.accept()[0]:
                server = socket.socket()
                self._sockets += client, server
                for each in (client, server):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if server.connect_ex(self._target):
                    _shut(client)
                    continue
                for way, most, *ends in (
                    ("up", self.up, client, server),
                    ("down", self.down, server, client),
                ):
                    left = self._random.randrange(most) if most else inf
                    arguments = (way, left, *ends, self._silenced)
                    Thread(target=self._carry, args=arguments, daemon=True).start()

    def _carry(self, way, left, source, sink, silenced):
        with suppress(OSError):
            while data := source.recv(65536):
                if silenced.is_set():
                    continue
                if way == "up" and _UPGRADE.search(data):
                    with self._counting:
                        self.upgrades += 1
                    if self.refuse_upgrades:
                        source.sendall(_REFUSAL % self.refuse_upgrades)
                        break
                if len(data) > left:
                    with self._counting:
                        self.cuts[way] += 1
                    sink.sendall(data[:left])
                    break
                sink.sendall(data)
                left -= len(data)
        if not silenced.is_set():
            _shut(source, sink)


def _shut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
