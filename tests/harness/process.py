"""A process that a test owns."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil


class Process:
    """A program in a process group of its own, with its output in a file."""

    def __init__(self, command, log, env=None, pass_fds=()):
        self.command, self.log, self.env, self.pass_fds = command, log, env, pass_fds
        self.popen = None

    @property
    def pid(self):
        return self.popen.pid

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.env,
                pass_fds=self.pass_fds,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def kill(self):
        if self.popen:
            self.signal(signal.SIGKILL)
            self.popen.wait()
            self.popen = None


def has_numba(process):
    parent = psutil.Process(process.pid)
    paths = [each.path for one in (parent, *parent.children(True)) for each in one.memory_maps()]
    return any(name in path for path in paths for name in ("/numba/", "/numpy/"))
