"""How a maintenance command reaches the server's data, whether the server is running or not."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from service.bootstrap import Service
from service.cli.roles import checked_config
from service.cli.serve.folders import running_redis_url
from service.cli.serve.one_machine import private_redis, use_own_archive
from service.config import PREFIX, Config, SetupError
from service.infra.store_errors import STORE_ERRORS, explain
from service.jobs.job import StoredByNewerRelease


@contextmanager
def stored_data(data_dir: Path) -> Iterator[tuple[Service, Callable[[], None]]]:
    """Also returns a function to call between steps, which leaves the block after a stop signal."""
    try:
        with _redis_of(data_dir) as (url, check_for_stop):
            yield Service(Config(os.environ | {f"{PREFIX}REDIS_URL": url})), check_for_stop
            return
    except KeyboardInterrupt:
        pass
    except STORE_ERRORS as error:
        raise SetupError(
            f"The command has stopped. {explain(error)} Fix that, and run it again."
        ) from None
    except StoredByNewerRelease:
        raise SetupError("A newer release has stored a game. Use that release.") from None
    raise SetupError("The command was interrupted. Run it again to go on from there.")


@contextmanager
def _redis_of(data_dir: Path) -> Iterator[tuple[str, Callable[[], None]]]:
    if not (url := checked_config().redis_url):
        try:
            url = running_redis_url(data_dir)
        except OSError as error:
            raise SetupError(
                f"{data_dir} is not a server's data folder ({error.strerror}): give --data-dir, "
                f"or set {PREFIX}REDIS_URL."
            ) from None
        use_own_archive(data_dir)
    if url:
        yield url, lambda: None
    else:
        with private_redis(data_dir) as (supervisor, url):
            yield url, supervisor.check
