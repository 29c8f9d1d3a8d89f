"""The server hooks for gunicorn's gevent worker."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from wsgiref.types import WSGIEnvironment

import gevent

from service.api.http.server_hooks import ServerHooks

_READABLE = 1


class GeventHooks(ServerHooks):
    @contextmanager
    def on_hang_up(self, environ: WSGIEnvironment, callback: Callable[[], None]) -> Iterator[None]:
        def hung_up() -> None:
            watcher.stop()
            callback()

        # A waiting client sends nothing, so its socket becomes readable only when it closes.
        watcher = gevent.get_hub().loop.io(environ["gunicorn.socket"].fileno(), _READABLE)
        watcher.start(hung_up)
        try:
            yield
        finally:
            watcher.close()

    def deadline(self, seconds: float) -> AbstractContextManager[object]:
        timeout: AbstractContextManager[object] = gevent.Timeout(seconds, TimeoutError)
        return timeout
