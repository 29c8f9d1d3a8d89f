"""An app's back end, to which the tests send webhooks."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

SECRET = "whsec_c2VjcmV0IGZvciB0aGUgdGVzdHMsIG5vIG1vcmU="


class Receiver(ThreadingHTTPServer):
    """Only what it has verified with all its `secrets` and answered with a 204 is `heard`."""

    request_queue_size = 100

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.secrets, self.status, self.attempts, self.heard = [SECRET], 204, [], {}
        self.connections = 0
        self.script = []
        """Answers to give before any with `status`. Each is an iterable of raw bytes."""
        self.awake = threading.Event()
        self.awake.set()

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def told(self, type, game):
        found = [each for each in list(self.heard.values()) if each["type"] == type]
        return [each["data"] for each in found if each["data"].get("game_id") == game["id"]]


def answer(status, *headers, body=""):
    lines = [f"HTTP/1.1 {status} Status", f"Content-Length: {len(body)}", *headers, "", body]
    return ["\r\n".join(lines).encode()]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body, receiver = self.rfile.read(int(self.headers["Content-Length"])), self.server
        for secret in receiver.secrets:
            notice = Webhook(secret).verify(body, dict(self.headers))
        status, scripted = receiver.status, receiver.script and receiver.script.pop(0)
        receiver.attempts.append(self.headers)
        receiver.awake.wait()
        if status == 204 and not scripted:
            receiver.heard[self.headers["webhook-id"]] = notice
        for piece in scripted or answer(status):
            self.wfile.write(piece)
