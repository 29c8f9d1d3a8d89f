"""The Redis that `serve` runs for itself: where its program comes from, and how it is set up."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from service.cli.serve.compatibility import oldest_versions, rdb_writer, reads_rdb, release_of
from service.cli.serve.conda import cached_program
from service.cli.serve.manifest import data_files
from service.config import PREFIX, SetupError

OLDEST_VERSION = 7

_PROGRAMS = {"Redis": "redis-server", "Valkey": "valkey-server"}


def redis_server() -> Path:
    """A `redis-server` from PATH if it is new enough, else conda-forge's."""
    return next(_candidates("Redis", str(OLDEST_VERSION)))


def redis_server_for(data_dir: Path) -> Path:
    """Like `redis_server`, but skips any that cannot read the data in the folder."""
    files = data_files(data_dir)
    if not files or not (writer := rdb_writer(files[0])):
        return redis_server()
    # A newer Redis may have appended commands to the data that an older one wrote.
    oldest = oldest_versions(files[1:])
    needed = ".".join(map(str, max(writer.version, oldest[writer.product])))
    with suppress(SetupError):  # if the download fails, the message below says more
        for server in _candidates(writer.product, needed):
            product, version = release_of(server)
            is_as_new = product == writer.product and version >= writer.version
            # An older version, or the other product, may still know the RDB file's format.
            if version >= oldest[product] and (is_as_new or reads_rdb(server, files[0])):
                return server
    raise SetupError(
        f"The games in {data_dir} need {writer.product} {needed} or later, which is not on PATH "
        "and could not be fetched from conda-forge: "
        f"put such a {_PROGRAMS[writer.product]} on PATH."
    )


def redis_command(data_dir: Path, socket: Path, server: Path | None = None) -> list[str]:
    settings = {
        "port": "0",
        "unixsocket": str(socket.absolute()),
        "unixsocketperm": "700",
        "dir": str(data_dir.absolute()),
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "save": "",
        "loglevel": "warning",
    }
    options = [word for name, value in settings.items() for word in (f"--{name}", value)]
    return [str(server or redis_server()), *options]


def _candidates(product: str, version: str) -> Iterator[Path]:
    """The servers on PATH, and then conda-forge's, which is downloaded only if it is reached."""
    for name in dict.fromkeys([_PROGRAMS["Redis"], _PROGRAMS[product]]):
        for folder in os.get_exec_path():
            program = shutil.which(name, path=folder)
            if program and release_of(Path(program)).version >= (OLDEST_VERSION, 0):
                yield Path(program).absolute()
    for title in (product, f"{product}-{version}"):  # the first may be an old download in the cache
        yield _from_conda(product, version, title)


def _from_conda(product: str, version: str, title: str) -> Path:
    name = _PROGRAMS[product]
    try:
        return cached_program(name, f"{name}>={version}", title)
    except Exception as error:  # rattler's errors have no common base
        raise SetupError(
            f"Could not fetch {product} from conda-forge ({type(error).__name__}): put {name} "
            f"{version} or later on PATH, or set {PREFIX}REDIS_URL."
        ) from error
