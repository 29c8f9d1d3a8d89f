"""Finds the torn tail of an append-only file, which is a sequence of Redis commands.

Redis cannot be left to do this. Its `aof-load-corrupt-tail-max-size` and `redis-check-aof --fix`
both cut at the first fault, even if acknowledged writes follow it.
"""

import re
from mmap import ACCESS_READ, mmap
from pathlib import Path

from service.cli.serve.manifest import Damaged

_COMMAND = re.compile(rb"(?:#TS:\d+\r\n)?\*([1-9]\d{0,9})\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")


def mapped(file: Path) -> mmap | bytes:
    """The file's contents, which may be too large to read into memory."""
    with file.open("rb") as opened:  # mmap refuses an empty file
        return mmap(opened.fileno(), 0, access=ACCESS_READ) if file.stat().st_size else b""


def intact_length(file: Path) -> int:
    """The file's length without its torn tail. Raises `Damaged` if the fault is not at the end.

    Redis acknowledges a write only when all of it is on disk, and starts the next one after that.
    So a broken command with no whole one after it was never acknowledged, and neither was a
    transaction with no EXEC.
    """
    log = mapped(file)
    intact = position = 0
    in_transaction = False
    while command := _command_at(log, position):
        name, end = command
        if name == (b"MULTI" if in_transaction else b"EXEC"):
            break  # the other end of a transaction is missing
        if name in (b"MULTI", b"EXEC"):
            in_transaction = not in_transaction
        position = end
        if not in_transaction:
            intact = end
    if any(_command_at(log, later.start()) for later in _COMMAND.finditer(log, position)):
        raise Damaged(file, f"is damaged near byte {position}")
    return intact


def _command_at(log: mmap | bytes, position: int) -> tuple[bytes, int] | None:
    """The name and the end of the whole command that starts here, if one does."""
    if not (command := _COMMAND.match(log, position)):
        return None
    name, position = None, command.end()
    for _ in range(int(command[1])):
        if not (argument := _ARGUMENT.match(log, position)):
            return None
        end = argument.end() + int(argument[1])
        position = end + 2
        # Redis does not check this, and would load a value whose end a power cut left as zeros.
        if log[end:position] != b"\r\n":
            return None
        if name is None:
            name = log[argument.end() : end].upper()
    return (name, position) if name else None
