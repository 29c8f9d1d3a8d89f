"""What the application asks of the WSGI server that runs it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from wsgiref.types import WSGIEnvironment


class ServerHooks:
    """This default suits any threaded server, and Flask's test client."""

    def on_hang_up(
        self, environ: WSGIEnvironment, callback: Callable[[], None]
    ) -> AbstractContextManager[None]:
        """Calls back if the client closes its connection. Otherwise the next write finds out."""
        return nullcontext()

    def deadline(self, seconds: float) -> AbstractContextManager[object]:
        """Raises `TimeoutError` in a block that is still waiting for the client after this long."""
        return nullcontext()
