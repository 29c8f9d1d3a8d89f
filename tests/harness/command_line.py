"""Runs `pyrstotahti` as a process."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "service.cli"]


def run(*arguments, stdin=b"", **env):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | env)
    return done.returncode, done.stdout.decode(), done.stderr.decode()
