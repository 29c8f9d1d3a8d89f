"""Which Redis or Valkey can read which data. Their versions and their RDB formats differ."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from service.cli.serve.aof import mapped


class Release(NamedTuple):
    product: str  # "Redis" or "Valkey"
    version: tuple[int, int]


def release_of(server: Path) -> Release:
    """The version is 0.0 if the program does not tell it. Valkey may be named `redis-server`."""
    try:
        answer = subprocess.run([server, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        answer = b""
    found = re.search(rb"\bv=(\d+)\.(\d+)", answer)
    version = (int(found[1]), int(found[2])) if found else (0, 0)
    return Release("Redis" if b"Redis server" in answer else "Valkey", version)


def is_rdb(file: Path) -> bool:
    # The name does not tell: a restored backup is an RDB file that is named .aof.
    return mapped(file)[:6].startswith((b"REDIS", b"VALKEY"))


def rdb_writer(file: Path) -> Release | None:
    """The release that wrote an RDB file, or None if the file does not begin as one."""
    found = re.match(rb"(?s)(?:REDIS|VALKEY).{,32}(redis|valkey)-ver.(\d+)\.(\d+)", mapped(file))
    return Release(found[1].decode().title(), (int(found[2]), int(found[3]))) if found else None


def oldest_versions(logs: list[Path]) -> dict[str, tuple[int, int]]:
    """The oldest version of each product that knows every command in these append-only files."""
    if any(mapped(log).find(b"\r\nHSETEX\r\n") >= 0 for log in logs):  # Redis 8's HINCRBYFLOAT
        return {"Redis": (8, 0), "Valkey": (9, 0)}
    return {"Redis": (7, 0), "Valkey": (7, 0)}


def reads_rdb(server: Path, file: Path) -> bool | None:
    """None if the server cannot be asked, as when it is a wrapper script."""
    # Started under this name, redis-server acts as its own checker.
    report = subprocess.run(
        ["redis-check-rdb", file.absolute()],
        executable=server,
        env={**os.environ, "LC_ALL": "C"},
        capture_output=True,
    ).stdout
    # Valkey's checker only warns of a format that Valkey itself would refuse to load.
    if re.search(rb"RDB ERROR DETECTED|RDB version \d+ detected", report):
        return False
    return True if b"RDB looks OK" in report else None
