"""Waits out a full disk."""

import errno
import logging
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from service.config import SetupError

T = TypeVar("T")

log = logging.getLogger(__name__)

_ROOM_BYTES = 1 << 20
_RETRY_SECONDS = 0.5
_FULL = "The disk that holds %s is full: free some space, and Redis will start by itself."


def retry_while_full(
    work: Callable[[Path], T], folder: Path, sleep: Callable[[float], None] = time.sleep
) -> T:
    """Calls `work(folder)` until the disk has room for it. Other errors become a `SetupError`."""
    was_full = False
    while True:
        try:
            result = work(folder)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise SetupError(
                    f"Cannot use {error.filename or folder} ({str(error.strerror).lower()}): "
                    "check the data folder's path, its permissions and its disk."
                ) from None
            if not was_full:
                log.warning(_FULL, folder.absolute())
            was_full = True
            sleep(_RETRY_SECONDS)
        else:
            if was_full:
                log.warning("The disk has room again.")
            return result


def require_room(data_dir: Path) -> None:
    """Raises OSError if the disk is full, since Redis would exit at its first write."""
    # A rewrite that was killed leaves this file, which may be large. Redis never removes it.
    for abandoned in data_dir.glob("temp-rewriteaof-*.aof"):
        abandoned.unlink()
    # Only a real write shows quotas, reserved blocks and a lack of inodes.
    with tempfile.TemporaryFile(dir=data_dir) as probe:
        probe.write(os.urandom(_ROOM_BYTES))  # a file system may compress zeros
        probe.flush()
