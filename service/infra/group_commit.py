"""Group commit: writes that arrive during a round trip to Redis share the next one."""

from collections import deque
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class GroupCommit(Generic[Request, Answer]):
    def __init__(
        self, do_each: Callable[[Sequence[Request]], Sequence[Answer | Exception]]
    ) -> None:
        self._do_each = do_each
        self._lock = Lock()
        self._waiting: deque[tuple[Request, list[Answer | BaseException]]] = deque()

    def do(self, request: Request) -> Answer:
        """A lone call is sent at once. An answer that is an exception is raised to its caller."""
        answer: list[Answer | BaseException] = []  # a `Future` would cost a lock of its own
        self._waiting.append((request, answer))
        with self._lock:
            if not answer:
                self._send_waiting()
        if isinstance(answer[0], BaseException):
            raise answer[0]
        return answer[0]

    def _send_waiting(self) -> None:
        requests, answers = zip(
            *(self._waiting.popleft() for _ in range(len(self._waiting))), strict=True
        )
        results: Sequence[Answer | BaseException]
        try:
            results = self._do_each(requests)
        except BaseException as error:
            results = [error] * len(requests)
        for answer, result in zip(answers, results, strict=True):
            answer.append(result)
