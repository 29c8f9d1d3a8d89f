"""Devices that are registered with the stand-ins."""

from service.jobs.job import Job
from service.jobs.store import ALL_SETS
from tests.harness.client import ok
from tests.harness.waiting import wait_for

PATH = "/v1/players/me/push"


class Phone:
    def __init__(self, service, player, **more):
        self.service = service
        self.address, self.body = service.device()
        self.register(player, **more)

    def register(self, player, **more):
        return ok(player.put(PATH, json=self.body | more))

    @property
    def heard(self):
        return self.service.heard[self.address]

    @property
    def types(self):
        return [each["type"] for each in self.heard]

    @property
    def attempts(self):
        return self.service.attempts[self.address]

    def script(self, *replies):
        self.service.scripts[self.address] += replies

    def wait_for(self, type):
        return wait_for(lambda: [it for it in self.heard if it["type"] == type], type)[-1]


def jobs(stack, about, queue="push"):
    """The pending jobs that name this game or player, with their due times."""
    sets = (each.key for each in ALL_SETS if each.queue == queue)
    found = (it for key in sets for it in stack.redis.zrange(key, 0, -1, withscores=True))
    return {Job.parse(job.decode(), queue): at for job, at in found if about.encode() in job}


def hurry(stack, about, queue="push"):
    """Makes those jobs due now, as if their time had come."""
    for job in jobs(stack, about, queue):
        stack.service().jobs.bring_forward(job)


def run_out_of_patience(stack, game):
    """As if the game's wait had lasted ten seconds. Its other notices are sent first."""
    wait_for(lambda: not any("player_ids" in job.detail for job in jobs(stack, game["id"])))
    hurry(stack, game["id"])


def drain(stack, about):
    wait_for(lambda: not jobs(stack, about), "the push jobs")


def invite(stack, player, sender=None):
    sender = sender or stack.player("Eero")
    game = sender.create()
    ok(sender.post(f"/v1/games/{game['id']}/invitations", json={"player_id": player.id}))
    return game
