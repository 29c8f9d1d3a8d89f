"""The kinds of worker, and the names that they report themselves by."""

import socket
from typing import NamedTuple

from service.config import Config


class WorkerKind(NamedTuple):
    queues: list[str]
    """The broker's queues that it serves, the most urgent first."""
    threads: int = 1
    niceness: int = 0
    searches: bool = False


WORKER_KINDS = {
    "tables": WorkerKind(["tables"]),
    "thinking": WorkerKind(["thinking", "background"], niceness=15, searches=True),
    "housekeeping": WorkerKind(["housekeeping"], threads=4),
    "webhooks": WorkerKind(["webhooks"], threads=32),
    "push": WorkerKind(["push"]),
}
CLOCK = "clock"
"""It runs in a thread of the `tables` worker, and reports by itself."""


def worker_names(config: Config) -> list[str]:
    """A name for each process that one machine runs: its kind, and perhaps a number."""
    thinking = [f"thinking-{number + 1}" for number in range(config.thinking_processes)]
    optional = {"webhooks": config.webhook_url, "push": config.push_services}
    return ["tables", *thinking, "housekeeping", *(name for name in optional if optional[name])]


def kind_of(name: str) -> WorkerKind:
    return WORKER_KINDS[name.partition("-")[0]]


def on_this_host(name: str) -> str:
    return f"{name}@{socket.gethostname()}"
