"""Copies of a torn append-only file. They hold players' names, so they are kept only for a while.

The files in deploy/ run this module as a program, with the data folder as its argument.
"""

import errno
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from service.cli.serve.supervisor import Supervisor

KEPT_HOURS = 12


def keep_copy(file: Path, data_dir: Path) -> str:
    if shutil.disk_usage(data_dir).free < file.stat().st_size:  # or each retry would fill the disk
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    descriptor, name = tempfile.mkstemp(prefix="torn-", suffix=".aof", dir=data_dir)
    try:
        shutil.copyfile(file, name)
        os.fsync(descriptor)
    except OSError:
        Path(name).unlink()
        raise
    finally:
        os.close(descriptor)
    return name


def delete_old_copies(data_dir: Path) -> None:
    for copy in data_dir.glob("torn-*.aof"):
        with suppress(OSError):  # the operator may have moved it just now
            if time.time() - copy.stat().st_mtime > KEPT_HOURS * 60 * 60:
                copy.unlink()


if __name__ == "__main__":
    with Supervisor(housekeeping=partial(delete_old_copies, Path(sys.argv[1]))) as supervisor:
        supervisor.keep_running()
