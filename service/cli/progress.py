"""Shows on a terminal how far a long command has come."""

import os
import sys
from time import monotonic
from typing import IO

_ERASE_LINE, _SECONDS_BETWEEN = "\x1b[K", 0.25


class Progress:
    """The cursor stays at the start of its line, so that any message takes that line's place."""

    def __init__(self) -> None:
        self._logs, self._shown_at = 0, monotonic()

    def count_log(self, source: IO[bytes]) -> None:
        self._logs += 1
        if monotonic() - self._shown_at > _SECONDS_BETWEEN and sys.stderr.isatty():
            size = os.fstat(source.fileno()).st_size if source.seekable() else 0
            share = f", {source.tell() / size:.0%}" if size else ""
            self._show(f"{self._logs:,} logs{share}")

    def clear(self) -> None:
        if sys.stderr.isatty():
            self._show("")

    def _show(self, text: str) -> None:
        self._shown_at = monotonic()
        print(text, _ERASE_LINE, sep="", end="\r", file=sys.stderr, flush=True)
