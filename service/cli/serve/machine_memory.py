"""How much memory this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def machine_memory(root: Path = Path("/")) -> int:
    """In bytes: the machine's memory, or the limit of a container if that is less."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    with suppress(OSError):  # only Linux has cgroups
        for file in _limit_files(root):
            with suppress(OSError, ValueError):  # with no limit it is missing, or says "max"
                limits.append(int(file.read_text()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """The files that limit this process's cgroup and its ancestors, in cgroups v1 and v2."""
    mount = root / "sys/fs/cgroup"
    for line in (root / "proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for each in (group, *group.parents):
            if not controllers:
                yield mount / each / "memory.max"
            elif "memory" in controllers.split(","):
                yield mount / "memory" / each / "memory.limit_in_bytes"
