"""Keeps child processes running until a stop signal arrives, then stops them in order."""

import signal
import time
from collections.abc import Callable
from typing import NoReturn, Self

from service.cli.serve.child import Child, Program
from service.config import SetupError

GRACE_SECONDS = 12  # longer than the API waits for its own requests to finish
_TICK_SECONDS = 0.05


class _Stop(Exception):
    """Raised to leave the supervisor's `with` block after a stop signal."""


class Supervisor:
    """Leaving its `with` block stops the children, the latest started first."""

    def __init__(self, housekeeping: Callable[[], None] = lambda: None) -> None:
        """`housekeeping` is called many times a second while the supervisor waits."""
        self._housekeeping = housekeeping
        self._stages: list[list[Child]] = []
        self._signalled = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._note_signal)
        signal.signal(signal.SIGTERM, self._note_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it: keep that
            signal.signal(signal.SIGHUP, self._note_signal)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        for stage in reversed(self._stages):
            deadline = time.monotonic() + GRACE_SECONDS
            for child in stage:
                child.ask_to_stop()
            for child in stage:
                child.stop_by(deadline)
        return kind is _Stop

    def start(self, *programs: Program) -> None:
        self._stages.append([])
        for program in programs:
            self._stages[-1].append(Child(program))

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """Waits until `ready()` is true.

        A child that dies during startup is reported and not restarted, because it would die again.
        """
        while True:
            self.sleep(_TICK_SECONDS)
            for child in self._children():
                if message := child.exit_message():
                    raise SetupError(f"{message} before it was ready: see {child.program.log}.")
            if ready():
                return

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
        self._housekeeping()
        self.check()

    def check(self) -> None:
        """Leaves the `with` block if a stop signal has come."""
        if self._signalled:
            raise _Stop

    def keep_running(self) -> NoReturn:
        while True:
            self.sleep(_TICK_SECONDS)
            for child in self._children():
                child.restart_if_dead()

    def _children(self) -> list[Child]:
        return [child for stage in self._stages for child in stage]

    def _note_signal(self, *_: object) -> None:
        # Only set a flag. An exception here could come after a child is started but before it is
        # recorded, and that child would never be stopped.
        self._signalled = True
