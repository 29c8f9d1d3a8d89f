"""What `bot` prints, from any of its threads."""

from contextlib import suppress
from threading import Lock

import click

from domain.names import printable_line


class Console:
    def __init__(self) -> None:
        self._lock = Lock()

    def say(self, line: str) -> None:
        self._write(printable_line(line), err=False)

    def complain(self, message: str) -> None:
        self._write(printable_lines(message), err=True)

    def close(self) -> None:
        """Holds back all later output: Python aborts if it exits while a thread is writing."""
        self._lock.acquire(timeout=1)

    def _write(self, text: str, err: bool) -> None:
        # The games go on although nobody reads about them.
        with self._lock, suppress(OSError):
            try:
                click.echo(text, err=err)
            except UnicodeEncodeError:
                click.echo(text.encode("ascii", "backslashreplace"), err=err)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable_line, text.split("\n")))
