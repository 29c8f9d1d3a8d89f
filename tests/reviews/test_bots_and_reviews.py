"""Strong bots and reviews, on real workers."""

from signal import SIGSTOP

import pytest

from domain.bots.review import review
from domain.gamelog.reader import read_log
from tests.harness.client import ok, refusal
from tests.harness.command_line import run
from tests.harness.logs import FROZEN
from tests.harness.process import has_numba
from tests.harness.tables import bots_only, by_suit, seat_players, swap
from tests.harness.waiting import wait_for

# Seat 0 has the ace of diamonds, whose pot is there for the taking.
HANDS = swap(by_suit(), ("AC", "AD"), ("5C", "5H"), ("9C", "9S"), ("QC", "QH"))
UNSEEN_TRADED = swap(HANDS, ("9D", "8H"), ("KD", "2S"), ("AC", "AS"))


@pytest.fixture(scope="module")
def thinking(stack):
    stack.start_worker("thinking")


def reviewed(player, game, deal=1):
    path = f"/v1/games/{game['id']}/deals/{deal}/review"
    return wait_for(lambda: (response := player.get(path)).status_code != 202 and ok(response))


def play_a_deal(stack, hands, first_lead, players=None):
    game, players = seat_players(stack, hands, players)
    view = ok(players[0].play(game, first_lead))["game"]
    while turn := view["deal"]["turn"]:
        leader = players[turn["seat"]]
        view = ok(leader.play(game, leader.view(game)["you"]["playable"][0]))["game"]
    players[0].wait(game, lambda view: view["last_deal"])
    return game, players


@pytest.mark.usefixtures("thinking")
@pytest.mark.parametrize("variant", ["pyrstotahti", "french", "american"])
def test_strong_bots_repeat_a_practice_seed_and_their_games_verify(aino, variant):
    games = [bots_only(aino, 3, "strong", variant=variant, practice={"seed": "x"}) for _ in "ab"]
    first, second = (read_log(aino.log(aino.wait_until_finished(each, 90))) for each in games)
    cards = [[getattr(event, "card", None) for event in log.events] for log in (first, second)]
    assert cards[0] == cards[1]


@pytest.mark.usefixtures("thinking")
@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_a_bot_leads_the_same_where_only_unseen_cards_differ(aino, level):
    games = [
        bots_only(aino, 4, level, practice={"hands": [each]}) for each in (HANDS, UNSEEN_TRADED)
    ]
    first, second = (wait_for(lambda g=game: aino.events(g, "card_played"))[0] for game in games)
    assert (first["seat"], first["card"]) == (0, second["card"])


def test_ten_tables_that_wait_for_strong_bots_hold_up_no_other(own_stack):
    stack = own_stack().start().start_worker("thinking")
    host = stack.player()
    busy = [bots_only(host, level="strong", rounds=10) for _ in range(10)]
    wait_for(lambda: host.events(busy[-1], "card_played"))
    stack.workers[-1].signal(SIGSTOP)  # the slowest that a search can be
    game, (first, *_) = seat_players(stack, by_suit(), pace_ms=10)
    ok(first.play(game, "2C"))
    first.wait(game, lambda view: view["last_deal"])
    assert {host.view(game)["status"] for game in busy} == {"playing"}


def test_only_a_thinking_worker_loads_numba_and_it_does_so_before_it_has_work(own_stack):
    stack = own_stack().start_worker("housekeeping").start().start_worker("thinking")
    *others, thinker = (*stack.apis, *stack.workers)
    wait_for(lambda: has_numba(thinker))
    host = stack.player()
    host.wait_until_finished(host.create(sit=False, seats=3, bots=["easy", "normal", "strong"]))
    game, players = play_a_deal(stack, HANDS, "2C")
    reviewed(players[0], game)
    assert not any(map(has_numba, others))


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["replay", FROZEN["french"]], ["arena", "normal", "easy", "--deals=2"]],
    ids=lambda arguments: arguments[0],
)
def test_a_command_that_does_not_search_loads_no_numba(arguments):
    status, _, imports = run(*arguments, PYTHONPROFILEIMPORTTIME="1")
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert status == 0
    assert modules & {"domain.bots.strong", "numba", "numpy"} == {"domain.bots.strong"}


def test_a_review_waits_for_a_worker_and_is_then_kept(own_stack):
    stack = own_stack().start()
    game, (first, *_) = play_a_deal(stack, HANDS, "2C")
    path = f"/v1/games/{game['id']}/deals/1/review"
    assert [first.post(path).status_code, first.get(path).status_code] == [202, 202]
    assert sum(job.startswith(b"review") for job in stack.pending_jobs()) == 1

    stack.start_worker("thinking")
    answer = reviewed(first, game)
    stack.workers[-1].kill()
    assert ok(first.post(path)) == answer
    leads = [event for event in first.events(game, "card_played") if event["how"] == "lead"]
    assert [(lead["seq"], lead["card"]) for lead in answer["leads"]] == [
        (event["seq"], event["card"]) for event in leads if event["seat"] == 0
    ]


@pytest.mark.usefixtures("thinking")
def test_a_review_has_no_hindsight_and_names_the_costliest_mistake(stack):
    game, players = play_a_deal(stack, HANDS, "3C")
    other, _ = play_a_deal(stack, UNSEEN_TRADED, "3C", players)
    answer = reviewed(players[0], game)
    opening = answer["leads"][0]
    assert opening == reviewed(players[0], other)["leads"][0]
    assert {each["card"] for each in opening["alternatives"]} == set(HANDS[0])
    assert opening["mistake"]
    mistakes = [lead for lead in answer["leads"] if lead["mistake"]]
    assert answer["costliest_seq"] == max(mistakes, key=lambda lead: lead["cost"])["seq"]


def test_a_lead_is_a_mistake_only_if_it_costs_more_than_the_noise():
    leads = []
    for variant in ("pyrstotahti", "french", "american"):
        events = read_log(FROZEN[f"served-{variant}"].read_bytes()).events
        leads += [lead for seat in range(4) for lead in review(events, 1 + seat % 2, seat).leads]
    for lead in leads:
        assert lead.cost == pytest.approx(lead.alternatives[0].expected_chips - lead.expected_chips)
    within_noise = [lead.mistake for lead in leads if 0 < lead.cost <= lead.cost_margin]
    far_beyond = [lead.mistake for lead in leads if lead.cost > lead.cost_margin + 0.1]
    assert (set(within_noise), set(far_beyond)) == ({False}, {True})


def test_only_a_seats_own_settled_deals_are_reviewed(stack):
    game, (first, *_) = play_a_deal(stack, by_suit(), "2C")
    deals = f"/v1/games/{game['id']}/deals"
    assert refusal(first.post(f"{deals}/2/review")) == (409, "deal_not_settled")
    assert refusal(stack.player().post(f"{deals}/1/review")) == (403, "not_seated")
    for number in (0, 5, "x"):
        assert refusal(first.get(f"{deals}/{number}/review")) == (404, "not_found")
