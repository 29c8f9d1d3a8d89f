"""Repairs a data folder after a power cut or a full disk. No Redis may be using it.

The files in deploy/ run this module as a program, with the folder as its argument.
"""

import logging
import os
import sys
from pathlib import Path

from service.cli.serve.aof import intact_length
from service.cli.serve.compatibility import is_rdb, reads_rdb
from service.cli.serve.disk import require_room, retry_while_full
from service.cli.serve.manifest import Damaged, data_files
from service.cli.serve.torn_copies import KEPT_HOURS, keep_copy
from service.config import SetupError

log = logging.getLogger(__name__)


def repair(data_dir: Path, server: Path | None = None) -> None:
    """Cuts a torn tail, and refuses other damage. Only a `server` can check all of an RDB file."""
    require_room(data_dir)
    files = data_files(data_dir)
    for file in files:
        if is_rdb(file):
            if server and reads_rdb(server, file) is False:
                raise Damaged(file)
        elif file.suffix == ".rdb":
            raise Damaged(file)
        elif (length := intact_length(file)) < file.stat().st_size:
            if file != files[-1]:
                raise Damaged(file, f"is damaged near byte {length}")
            _cut(file, length, data_dir)
            require_room(data_dir)  # the copy may have filled the disk


def _cut(file: Path, length: int, data_dir: Path) -> None:
    size = file.stat().st_size
    copy = keep_copy(file, data_dir)
    with file.open("r+b") as opened:
        opened.truncate(length)
        os.fsync(opened.fileno())
    log.warning(
        f"The last write to {file} was torn, as by a power cut, so its {size - length} bytes "
        f"were cut off; the file as it was is kept for {KEPT_HOURS} hours in {copy}."
    )


if __name__ == "__main__":
    try:
        retry_while_full(repair, Path(sys.argv[1]))
    except SetupError as error:
        sys.exit(str(error))
