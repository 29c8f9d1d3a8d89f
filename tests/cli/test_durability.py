"""A Redis that can lose or evict an acknowledged write is refused."""

import pytest

from service.cli.serve.checks import inspect_redis
from service.cli.serve.conda import cached_program
from service.config import Config, SetupError
from tests.harness.client import Client, ok, refusal
from tests.harness.waiting import wait_for

pytestmark = pytest.mark.slow

ROLES = [("serve", "--port", 0), ("api", "--port", 0), ("worker",)]
NO_CONFIG = ("--rename-command", "CONFIG", "")
CONFIG_DENIED = ("--user", "default", "on", "nopass", "~*", "&*", "+@all", "-config")
ACCEPT = "PYRSTOTAHTI_ALLOW_VOLATILE_REDIS=yes"


def inspect(url, **settings):
    env = {f"PYRSTOTAHTI_{name}": it for name, it in {"REDIS_URL": url, **settings}.items()}
    return inspect_redis(Config(env))


@pytest.mark.parametrize("role", ROLES, ids=lambda role: role[0])
def test_every_role_refuses_it_in_one_sentence(run, own_redis, role):
    url, start = own_redis
    start("--appendfsync", "everysec")
    sentence = run(*role, REDIS_URL=url).refusal()
    assert "set appendfsync always" in sentence
    assert ACCEPT in sentence


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (("--appendonly", "no"), "appendonly yes"),
        (("--appendonly", "no", *NO_CONFIG), "appendonly yes"),
        (("--appendfsync", "no"), "appendfsync always"),
        (("--appendfsync", "no", *NO_CONFIG), "appendfsync always"),
        (("--appendfsync", "everysec", *NO_CONFIG), "appendfsync always"),
        (("--no-appendfsync-on-rewrite", "yes"), "no-appendfsync-on-rewrite no"),
        ((*NO_CONFIG, "--rename-command", "WAITAOF", ""), "CONFIG GET"),
    ],
)
def test_one_that_may_lose_a_write_is_accepted_only_on_request(own_redis, options, remedy):
    url, start = own_redis
    start(*options)
    with pytest.raises(SetupError, match=f"{remedy}.*{ACCEPT}"):
        inspect(url)
    assert inspect(url, ALLOW_VOLATILE_REDIS="yes") == "passed"


@pytest.mark.parametrize("hiding", [(), NO_CONFIG])
@pytest.mark.parametrize("allowed", ["yes", "no"])
def test_nothing_accepts_one_that_evicts(own_redis, hiding, allowed):
    url, start = own_redis
    start("--maxmemory-policy", "volatile-lru", "--appendonly", "no", *hiding)
    with pytest.raises(SetupError, match=r"set maxmemory-policy noeviction\.$"):
        inspect(url, ALLOW_VOLATILE_REDIS=allowed)


@pytest.mark.parametrize("hiding", [NO_CONFIG, CONFIG_DENIED])
def test_a_safe_one_passes_without_config_even_when_it_is_full(own_redis, hiding):
    url, start = own_redis
    start("--maxmemory", 1, *hiding)
    assert inspect(url) == "passed"


def test_valkeys_word_for_an_fsync_is_not_taken(own_redis):
    url, start = own_redis
    start(*NO_CONFIG, server=cached_program("valkey-server", "valkey-server>=9", "Valkey"))
    with pytest.raises(SetupError, match="does not show its appendfsync"):
        inspect(url)


def test_one_that_is_loading_its_data_is_judged_afterwards(own_stack):
    store = own_stack(cluster=False).store
    store.client.mset({f"key {number}": "x" * 2000 for number in range(2000)})
    store.client.config_set("rdbcompression", "no")
    store.client.bgrewriteaof()
    wait_for(lambda: not store.client.info("persistence")["aof_rewrite_in_progress"])
    store.kill()
    slowly = "--key-load-delay", "10000", "--loading-process-events-interval-bytes", "1024"
    store.processes[0].command += [*slowly]
    store.processes[0].start()
    assert wait_for(lambda: {inspect(store.url)} - {"away"}) == {"loading"}


def test_every_master_is_checked_and_a_separate_broker_is_not(own_stack):
    store = own_stack(cluster=True).store
    for master in store.masters:
        master.execute_command("ACL", "SETUSER", "default", "-config|get")
    assert inspect(store.url, BROKER_URL=store.broker_url) == "passed"
    store.masters[2].config_set("appendfsync", "everysec")
    with pytest.raises(SetupError, match="appendfsync always"):
        inspect(store.url, BROKER_URL=store.broker_url)


def test_an_api_that_starts_first_takes_no_command_until_redis_has_passed(run, own_redis):
    url, start = own_redis
    client = Client(run("api", "--port", 0, REDIS_URL=url, API_PROCESSES="1").url())
    ok(client.get("/healthz"))
    redis = start("--appendfsync", "everysec")

    def sign_up():
        return client.post("/v1/players", json={"name": "Aino"})

    for response in (sign_up(), client.get("/readyz")):
        assert refusal(response) == (503, "store_unavailable")
        assert "set appendfsync always" in response.json()["detail"]
    assert redis.keys("pt1:player:*") == []

    redis.config_set("appendfsync", "always")
    wait_for(lambda: sign_up().is_success)
    redis.config_resetstat()
    ok(sign_up())
    assert "cmdstat_config|get" not in redis.info("commandstats")


def test_a_master_that_has_not_passed_stops_only_its_own_commands(in_process):
    stack = in_process(cluster=True)
    unsafe = stack.store.masters[2]
    unsafe.config_set("appendfsync", "everysec")
    answers = [stack.spectator().post("/v1/players", json={"name": "Aino"}) for _ in range(60)]
    assert {each.status_code for each in answers} == {201, 503}
    assert unsafe.keys("pt1:player:*") == []
