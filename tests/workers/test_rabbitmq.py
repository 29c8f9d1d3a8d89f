"""Celery's other broker."""

import os

import pytest

from service.cli.serve.checks import inspect_redis
from service.cli.serve.conda import cached_program
from service.config import Config, SetupError
from tests.harness.client import refusal
from tests.harness.process import Process
from tests.harness.stores import free_ports
from tests.harness.tables import bots_only, play_to_the_end
from tests.harness.waiting import wait_for
from workers.broker import answers

pytestmark = pytest.mark.slow


@pytest.fixture
def rabbitmq(tmp_path):
    """RabbitMQ on loopback, with an Erlang port mapper of its own. Gives its process and URL."""
    server = cached_program("rabbitmq-server", "rabbitmq-server>=4", "RabbitMQ")
    port, between_nodes, mapper_port = free_ports(3)
    (tmp_path / "rabbitmq.conf").write_text(f"listeners.tcp.1 = 127.0.0.1:{port}\n")
    env = {
        "PATH": f"{server.parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "ERL_EPMD_ADDRESS": "127.0.0.1",
        "ERL_EPMD_PORT": str(mapper_port),
        "RABBITMQ_NODENAME": "rabbit@localhost",
        "RABBITMQ_DIST_PORT": str(between_nodes),
        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "-kernel inet_dist_use_interface {127,0,0,1}",
        "RABBITMQ_CONFIG_FILE": str(tmp_path / "rabbitmq.conf"),
        "RABBITMQ_ENABLED_PLUGINS_FILE": str(tmp_path / "plugins"),
        "RABBITMQ_MNESIA_BASE": str(tmp_path / "data"),
        "RABBITMQ_LOG_BASE": str(tmp_path / "logs"),
    }
    mapper = Process([server.with_name("epmd")], tmp_path / "epmd.log", env).start()
    broker = Process([server], tmp_path / "rabbitmq.log", env).start()
    url = f"amqp://guest:guest@127.0.0.1:{port}"
    try:
        wait_for(lambda: answers(url), "RabbitMQ", seconds=120)
        yield broker, url
    finally:
        broker.kill()
        mapper.kill()


def test_games_are_played_on_rabbitmq_and_go_on_after_it_is_killed(own_stack, rabbitmq):
    broker, url = rabbitmq
    stack = own_stack(BROKER_URL=url).start_worker("housekeeping").start().start_thinking()
    assert inspect_redis(Config(stack.env)) == "passed"
    wrong = stack.env | {"PYRSTOTAHTI_BROKER_URL": url.replace(":guest", ":salasana")}
    with pytest.raises(SetupError, match="password"):
        inspect_redis(Config(wrong))

    player = stack.player()
    play_to_the_end(player.create(bots=["easy", "normal", "strong"]), [player])
    wait_for(lambda: player.get(f"/v1/players/{player.id}").json()["stats"], "the statistics")
    assert stack.redis.keys("pt:celery:*") == []

    broker.kill()
    game = bots_only(player, level="strong")
    wait_for(lambda: refusal(player.get("/readyz")) == (503, "workers_unavailable"))
    broker.start()
    player.wait_until_finished(game, seconds=120)
