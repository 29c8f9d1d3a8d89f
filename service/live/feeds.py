"""What a stream sends beside its games, if the client asks for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from service.live.messages import Message


class Feed(Protocol):
    def following(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        """While this lasts, the feed calls `wake` when it may have news."""

    def news(self, may_have_missed: bool) -> list[Message]:
        """It runs in the stream's own task, and so may read Redis."""
