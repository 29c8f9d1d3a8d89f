"""Starts, restarts and stops one child process, together with any processes that it starts."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from service.config import SetupError

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_SHORTEST_PAUSE, _LONGEST_PAUSE, _STEADY_AFTER = 0.1, 5.0, 10.0  # seconds


@dataclass(frozen=True)
class Program:
    name: str
    command: list[str]
    env: Mapping[str, str]
    fds: Sequence[int] = ()
    log: str = "any messages above"
    before_restart: Callable[[], None] = lambda: None


class Child:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._pause = _SHORTEST_PAUSE
        self._restart_at: float | None = None
        self._start()

    def exit_message(self) -> str | None:
        """How the process ended, or None if it is still running."""
        code = self._process.poll()
        if code is None:
            return None
        how = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
        return f"{self.program.name} {how}"

    def restart_if_dead(self) -> None:
        """The pause before a restart doubles while the process keeps dying early."""
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self.program.before_restart()
                self._start()
        elif message := self.exit_message():
            self._kill_group()
            steady = now - self._started_at > _STEADY_AFTER
            self._pause = _SHORTEST_PAUSE if steady else min(2 * self._pause, _LONGEST_PAUSE)
            self._restart_at = now + self._pause
            log.warning("%s; starting it again.", message)

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def stop_by(self, deadline: float) -> None:
        # A child that awaits a restart is dead, and another process may have its id by now.
        if self._restart_at is None:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(max(0, deadline - time.monotonic()))
            self._kill_group()

    def _start(self) -> None:
        try:
            self._process = subprocess.Popen(
                self.program.command,
                env={**os.environ, **self.program.env},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,  # logs go to stderr; this is only Celery's banner
                pass_fds=self.program.fds,
                # Redis's files hold hidden cards, and may be in a folder that others can read.
                umask=0o077,
                # Ctrl-C must reach only the parent, which stops its children in order.
                start_new_session=True,
                preexec_fn=partial(_die_with, os.getpid()),
            )
        except OSError as error:
            raise SetupError(f"{self.program.name} could not be run: {error.strerror}.") from None
        self._started_at = time.monotonic()
        self._restart_at = None

    def _kill_group(self) -> None:
        # macOS raises EPERM for a process group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def _die_with(parent: int) -> None:
    """Asks Linux to kill this process when its parent dies."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:  # the parent died before the prctl call
            os._exit(1)
