"""Push notifications at a steady rate, to the tests' stand-ins, beside tables that play."""

import multiprocessing
import os
import tempfile
from itertools import cycle
from pathlib import Path
from time import sleep, time

from benchmarks import capacity
from benchmarks.server import serving
from benchmarks.timing import percentiles
from domain.moments import stamp
from domain.notices import Notice, NoticeData
from service.bootstrap import Service
from service.config import Config
from tests.harness.client import Client, ok
from tests.push.phones import Phone
from tests.push.stand_ins import Services

PHONES, _RAMP_SECONDS = 300, 30


def _phones(server, services):
    """Each has a player of its own, and a game that is over for its notices to be about."""
    url = f"http://127.0.0.1:{server.port}"
    services.web.server_key = ok(Client(url).get("/v1/server"))["web_push_key"]
    for _, service in zip(range(PHONES), cycle(services.all)):
        with Client(url) as player:
            player.sign_up("Aino")
            game = player.create()
            ok(player.delete(f"/v1/games/{game['id']}"))
            yield Phone(service, player), NoticeData(game["id"], 3, [player.id])


def run(rate=200, tables=300, seconds=30):
    with tempfile.TemporaryDirectory() as folder:
        services = Services(Path(folder))
        os.environ["SSL_CERT_FILE"] = services.certificate
        with serving(**services.settings) as server:
            started = time()
            load = multiprocessing.Process(
                target=capacity.report, args=(server, tables, seconds), daemon=True
            )
            load.start()
            phones = list(_phones(server, services))
            notifier = Service(
                Config(
                    {"PYRSTOTAHTI_REDIS_URL": server.redis_url}
                    | {f"PYRSTOTAHTI_{name}": value for name, value in services.settings.items()}
                )
            ).notifier
            sleep(max(0, started + _RAMP_SECONDS - time()))
            started, due_times = time(), {phone: [] for phone, _ in phones}
            for number, (phone, data) in zip(range(rate * seconds), cycle(phones)):
                due_times[phone].append(due := started + number / rate)
                sleep(max(0, due - time()))
                notifier.send(Notice("game.cancelled", stamp(int(1000 * due)), data), data.game_id)
            load.join()
            sleep(2)
    delays = [
        at - due for it in due_times for at, due in zip(it.attempts, due_times[it], strict=False)
    ]
    taken = sum(len(phone.heard) for phone in due_times)
    print(f"  {taken} of {rate * seconds} notices came, after: {percentiles(delays)}")
