"""A cluster of three masters and three replicas, under running games."""

from signal import SIGSTOP

import pytest
from redis.crc import key_slot

from service.games import keys
from tests.harness.client import ok, refusal
from tests.harness.replicas import ReplicatedCluster, node_id
from tests.harness.stores import port_of
from tests.harness.streams import OpenStream
from tests.harness.tables import bots_only, by_suit, seat_players
from tests.harness.waiting import wait_for


def running_games(stack):
    host = stack.player()
    return [bots_only(host, pace_ms=200, rounds=10) for _ in range(30)]


@pytest.mark.parametrize("victim", range(3))
def test_when_a_master_dies_the_rest_go_on_and_its_games_follow(own_stack, all_move, victim):
    """One of the three owns the clock's channel, one the heartbeat, and the first is in the URL."""
    stack = own_stack(store=ReplicatedCluster).start().start_thinking()
    store, watcher, games = stack.store, stack.spectator(), running_games(stack)
    lost = [game for game in games if store.master_of(keys.game(game["id"])) == victim]
    replica = store.replicas[victim]
    replica.config_set("cluster-replica-no-failover", "yes")
    assert store.masters[victim].wait(1, 10_000) == 1

    with OpenStream(watcher, lost[0]) as stream:
        store.processes[victim].kill()
        assert refusal(watcher.get(f"/v1/games/{lost[0]['id']}")) == (503, "store_unavailable")
        assert refusal(watcher.get("/readyz")) == (503, "store_unavailable")
        all_move(watcher, [game for game in games if game not in lost], "the other nodes' games")

        replica.config_set("cluster-replica-no-failover", "no")
        wait_for(lambda: replica.info("replication")["role"] == "master", "the promotion")
        all_move(watcher, games, "all games after the promotion")
        latest = watcher.view(lost[0])["seq"]
        assert any(each.kind == "reload" or int(each.id or 0) > latest for each in stream)
    stack.wait_until_ready()
    watcher.wait_until_finished(bots_only(stack.player()))


def test_a_worker_that_has_had_no_work_outlives_the_node_in_its_url(own_stack):
    stack = own_stack(store=ReplicatedCluster).start().start_thinking()
    stack.store.processes[0].kill()
    replica = stack.store.replicas[0]
    wait_for(lambda: replica.info("replication")["role"] == "master", "the promotion")

    host = stack.wait_until_ready().player()
    game = bots_only(host, level="strong")
    assert wait_for(lambda: host.events(game, "card_played"))[0]["by"] == "bot"


def test_while_a_slot_migrates_other_games_go_on_and_its_own_follow(own_stack, all_move):
    stack = own_stack(store=ReplicatedCluster).start().start_thinking()
    store, watcher, games = stack.store, stack.spectator(), running_games(stack)
    first_key = keys.game(games[0]["id"])
    slot, owner = key_slot(first_key.encode()), store.master_of(first_key)
    source, target = store.masters[owner], store.masters[owner - 1]

    def move(*names):
        source.execute_command("MIGRATE", "127.0.0.1", port_of(target), "", 0, 5000, "KEYS", *names)

    target.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", node_id(source))
    source.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", node_id(target))
    move(first_key)  # with only some of a game's keys moved, Redis answers TRYAGAIN
    assert refusal(watcher.get(f"/v1/games/{games[0]['id']}")) == (503, "store_unavailable")
    others = [game for game in games if game["id"][0] != games[0]["id"][0]]
    all_move(watcher, others, "the other slots' games")

    while names := source.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1000):
        move(*names)
    for node in (target, source):
        node.execute_command("CLUSTER", "SETSLOT", slot, "NODE", node_id(target))
    all_move(watcher, games, "all games after the migration")


def test_min_replicas_is_asked_of_the_node_that_a_command_uses(own_stack):
    stack = own_stack(store=ReplicatedCluster, MIN_REPLICAS=1).start_api()
    store = stack.store
    game, (first, *_) = seat_players(stack, by_suit())
    ok(first.play(game, "AC"))
    store.processes[4 + store.master_of(keys.game(game["id"]))].kill()
    assert refusal(first.play(game, "KC")) == (503, "store_unavailable")


def test_by_default_a_command_waits_for_the_replicas_of_its_own_node(in_process):
    stack = in_process(store=ReplicatedCluster)
    store = stack.store
    game, (first, *_) = seat_players(stack, by_suit())
    owner = store.master_of(keys.game(game["id"]))
    store.processes[4 + owner].signal(SIGSTOP)
    assert refusal(first.play(game, "AC")) == (503, "store_unavailable")
    store.processes[4 + owner].kill()
    ok(first.play(game, "QC"))
