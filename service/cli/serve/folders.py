"""The folders of the Redis that `serve` runs: one for its data, a temporary one for its socket."""

import fcntl
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from service.cli.serve.disk import require_room, retry_while_full
from service.config import SetupError


def claim_data_dir(folder: Path) -> TextIO:
    """Creates and locks the data folder, and returns the open lock file.

    It waits while the disk is full. The lock is held until every process that inherited the file
    has closed it.
    """
    lock = retry_while_full(_create_and_lock, folder)
    retry_while_full(require_room, folder)
    return lock


def note_redis_url(lock: TextIO, url: str) -> None:
    """Writes the URL into the lock file, where commands such as `rebuild` look for it."""
    lock.truncate(0)
    print(url, file=lock, flush=True)


def running_redis_url(folder: Path) -> str | None:
    """The URL of the Redis of the server that holds the folder, if one does."""
    with (folder / "lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return lock.read().strip() or None
    return None


def _create_and_lock(folder: Path) -> TextIO:
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700, parents=True)
    lock = (folder / "lock").open("a")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise SetupError(
            f"The folder {folder} is already in use by another server: "
            "stop that one, or choose another with --data-dir."
        ) from None
    return lock


def socket_dir() -> tempfile.TemporaryDirectory[str]:
    # A Unix socket's path must fit in about 100 bytes, and this one must also be safe in a URL.
    usable = re.fullmatch(r"[\w./-]{1,64}", tempfile.gettempdir(), re.ASCII)
    return tempfile.TemporaryDirectory(prefix="pyrstotahti-", dir=None if usable else "/tmp")
