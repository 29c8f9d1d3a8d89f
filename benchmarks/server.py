"""`pyrstotahti serve` for a benchmark to load, and the CPU of all its processes."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import sleep

import psutil
from platformdirs import user_cache_path

_ROLE = re.compile(r"redis-server|service\.api|workers [a-z]+|$")
_IDLE_MS_A_SECOND = 200


class Server:
    def __init__(self, process, port, folder):
        self._lock = Path(folder, "lock")
        self.process, self.port = psutil.Process(process.pid), port

    @property
    def redis_url(self):
        return self._lock.read_text().strip()

    def cpu_ms(self):
        """By role. Redis, gunicorn, Celery and the supervisor are all counted."""
        spent = {}
        for process in (self.process, *self.process.children(recursive=True)):
            command = " ".join(process.cmdline())
            role = _ROLE.search(command)[0] or "supervisor"
            spent[role] = spent.get(role, 0) + 1000 * sum(process.cpu_times()[:4])
        return spent

    def wait_until_idle(self):
        """The workers load or compile the search after "Ready", which is no game's cost."""
        before = 0
        while (spent := sum(self.cpu_ms().values())) - before > _IDLE_MS_A_SECOND:
            before = spent
            sleep(1)


@contextmanager
def serving(**settings):
    """With its defaults, and so with fsync and the request log, but with no rate limits."""
    settings = {"RATE_LIMITS": "off"} | settings
    env = {name: value for name, value in os.environ.items() if "PYRSTOTAHTI_" not in name}
    env |= {f"PYRSTOTAHTI_{name}": str(value) for name, value in settings.items()}
    # Not in /tmp, which may be in memory, where fsync is free.
    cache = user_cache_path("pyrstotahti", ensure_exists=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder, Path(folder, "log").open("w") as log:
        command = [sys.executable, "-m", "service.cli", "serve", "--port=0", f"--data-dir={folder}"]
        process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True)
        try:
            port = int(re.search(r":(\d+) ", process.stdout.readline())[1])
            server = Server(process, port, folder)
            server.wait_until_idle()
            yield server
        finally:
            process.terminate()
            process.wait()
