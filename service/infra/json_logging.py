"""Log lines: one JSON object each, on standard error."""

import json
import logging
import os
import traceback
from contextlib import suppress
from contextvars import ContextVar

import msgspec

from domain.moments import stamp
from service.infra.wallclock import now

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_requests = logging.getLogger("request")
_STDERR = 2


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": stamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info and record.exc_info[1]:
            # The exception's text is left out: Redis errors quote commands, and so cards.
            error = record.exc_info[1]
            line["error"] = type(error).__name__
            line["stack"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line)


def log_request(facts: dict[str, object]) -> None:
    """It goes past `logging`, which costs several times as much. No fact may be a user's text."""
    if _requests.isEnabledFor(logging.INFO):
        head = {"at": stamp(now()), "level": "info", "logger": "request", "message": "answered"}
        line = head | facts | {"request_id": request_id.get()}
        with suppress(OSError):  # a full disk must not fail the request
            os.write(_STDERR, msgspec.json.format(msgspec.json.encode(line), indent=0) + b"\n")


def log_as_json(requests: bool = False) -> None:
    _requests.setLevel(logging.INFO if requests else logging.WARNING)
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
