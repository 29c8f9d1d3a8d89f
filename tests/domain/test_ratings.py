from functools import cache
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from domain.moments import DAY, stamp
from domain.ratings import Rating, abandoned_seats, rate, rounded
from domain.state import with_item
from tests.domain import league
from tests.domain.league import league_game
from tests.domain.table import START

NEW = dict.fromkeys("abc", Rating())
REGULAR = Rating(1500, 30, 100)
REGULARS = dict.fromkeys("abc", REGULAR)
ABSENCES = [
    league.leaves,
    league.leaves_and_returns_at_the_end,
    league.lets_the_clock_run_out,
    league.misses_every_other_lead,
]


@cache
def played(seats):
    variant = "french" if seats == 2 else "pyrstotahti"
    return league_game({"a": "easy"}, 1, variant=variant, seats=seats).game


def result(chips, day=0, players="ab"):
    """A finished game with these chips. Bots have the seats after the players'."""
    game = played(len(chips))
    seats = (*(replace(game.seats[0], player_id=it) for it in players), *game.seats[len(players) :])
    return replace(game, seats=seats, chips=chips, at=stamp(START + day * DAY))


def season(tables, habits=None, ratings=None):
    """Plays a game a day at these tables of four. Gives everyone's rating at the end."""
    ratings = dict(ratings or {})
    for day, levels in enumerate(tables):
        own = {each: it for each, it in (habits or {}).items() if each in levels}
        session = league_game(levels, day, START + day * DAY, own, seats=4)
        before = {each: ratings.get(each, Rating()) for each in levels}
        ratings |= rate(session.game, abandoned_seats(session.game, session.events), before)
    return ratings


def test_a_better_place_gives_a_better_rating_and_a_tie_the_same():
    after = rate(result((120, 90, 90), players="abc"), (), NEW)
    assert after["a"].points > Rating().points > after["b"].points == after["c"].points


@pytest.mark.parametrize("chips", [(110, 95, 95, 95, 95), (100,) * 5])
def test_a_shared_last_place_never_raises_a_rating(chips):
    weak = Rating(1300)
    assert rate(result(chips), (), NEW | {"b": weak})["b"].points <= weak.points


def test_leaving_loses_to_every_seat_whatever_the_chips_and_sigma_stays():
    last = rate(result((0, 100, 50)), (), NEW)["a"]
    left = rate(result((150, 100, 50)), {0}, NEW)["a"]
    assert (left.skill, left.sigma, left.games) == (last.skill, Rating().sigma, 1)


def test_players_who_all_leave_lose_every_time_down_to_a_floor():
    ratings = NEW
    for day in range(30):
        before, ratings = ratings, rate(result((100,) * 3, day, "abc"), {0, 1, 2}, ratings)
        assert ratings["a"].points < before["a"].points or before["a"].points == 200
    assert {each.points for each in ratings.values()} == {200}


def test_leaving_always_costs_something_and_never_less_than_staying():
    chance = Random(1)
    for _ in range(500):
        game = result(tuple(chance.choices((90, 100, 110), k=chance.randint(3, 5))), 0, "abc")
        before = {
            each: Rating(
                chance.gauss(1500, 200),
                chance.uniform(20, 100),
                chance.choice((0, 50)),
                START // DAY,
                {it: chance.choice((0, 3)) for it in "abc"},
            )
            for each in "abc"
        }
        others = set(chance.sample((1, 2), chance.randint(0, 2)))
        left, stayed = (rate(game, it, before)["a"].points for it in (others | {0}, others))
        assert left < before["a"].points
        assert left <= stayed


@pytest.mark.parametrize("chips", [(120, 80), (80, 120)])
def test_a_player_who_leaves_neither_gives_nor_denies_the_others_a_result(chips):
    assert rate(result(chips), {1}, REGULARS)["a"] == rate(result(chips), (), REGULARS)["a"]


def test_beating_a_strong_players_autopilot_is_worth_no_more_than_beating_a_bot():
    game, strong = result((120, 80)), REGULARS | {"b": replace(REGULAR, skill=1800)}
    assert (
        rate(game, {1}, strong)["a"].skill <= rate(result((120, 80), 0, "a"), (), strong)["a"].skill
    )


@pytest.mark.parametrize("habit", ABSENCES)
@pytest.mark.parametrize("variant", ["pyrstotahti", "french", "american"])
def test_a_seat_is_abandoned_however_its_player_stays_away(variant, habit):
    session = league_game(
        {"a": "normal", "b": "normal"}, 1, habits={"b": habit}, variant=variant, seats=4
    )
    assert abandoned_seats(session.game, session.events) == {1}


def test_a_player_who_misses_two_leads_and_comes_back_has_not_left():
    def drops_out_briefly(session, seat):
        session.set_autopilot(seat, False)
        return sum(getattr(each, "by", None) == "timeout" for each in session.events) < 2

    session = league_game({"a": "normal"}, 1, habits={"a": drops_out_briefly}, seats=4)
    assert [getattr(each, "by", None) for each in session.events].count("timeout") == 2
    assert abandoned_seats(session.game, session.events) == set()


def test_only_three_games_a_day_count_between_two_accounts():
    ratings, counted = NEW, []
    for day in (0, 0, 0, 0, 0, 1):
        ratings = rate(result((100, 100), day), (), ratings)
        counted.append(ratings["a"].games)
    assert counted == [1, 2, 3, 3, 3, 4]


def test_the_daily_cap_leaves_out_only_the_pair_and_does_not_excuse_leaving():
    ratings = REGULARS
    for _ in range(3):
        ratings = REGULARS | rate(result((100, 100)), (), ratings)
    game = result((100, 50, 150), players="abc")
    without_the_friend = rate(result((100, 150), players="ac"), (), ratings)["a"]
    assert rate(game, (), ratings)["a"].points == without_the_friend.points < ratings["a"].points
    assert rate(game, {0}, ratings)["a"].points < without_the_friend.points


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_game_with_a_chosen_bot_does_not_count(level):
    game = result((120, 90, 90))
    game = replace(game, seats=with_item(game.seats, 2, replace(game.seats[2], bot=level)))
    assert rate(game, {1}, NEW) == NEW


def test_a_second_account_that_loses_for_a_month_gives_less_than_honest_play():
    cheat, honest = NEW, NEW
    for number in range(90):
        cheat = rate(result((200, 0), number // 3), (), cheat)
        honest = rate(result(((200, 0), (0, 200))[number % 2], number // 3, "a"), (), honest)
    assert cheat["a"].points < honest["a"].points

    veteran = {"a": Rating(1600, 20, 200), "b": Rating()}
    for number in range(90):
        veteran = rate(result((200, 0), number // 3), (), veteran)
    assert veteran["a"].skill < 1610


@pytest.mark.parametrize("then_leave", [False, True])
@pytest.mark.parametrize("accounts", ["b", "bcd", "bcdefgh"])
def test_new_accounts_that_lose_lift_nobody_above_1300(accounts, then_leave):
    def gifts(own):
        for day in range(50):
            game = result((200, *(50 for _ in accounts)), day, f"a{accounts}")
            abandoned = range(1, len(game.seats)) if then_leave else ()
            own = rate(game, abandoned, dict.fromkeys(accounts, Rating()) | {"a": own})["a"]
        return rounded(own.points)

    assert gifts(Rating()) in ([1200] if then_leave else range(1250, 1301))
    assert gifts(REGULAR) == REGULAR.points


@cache
def honest_points():
    return season([{"a": "normal"}] * 30)["a"].points


@pytest.mark.parametrize("habit", [*ABSENCES, league.leaves_when_last])
def test_no_way_of_staying_away_beats_playing_the_same_deals(habit):
    assert season([{"a": "normal"}] * 30, {"a": habit})["a"].points < honest_points()


@pytest.mark.parametrize("habit", ABSENCES[:3])
def test_new_accounts_that_stay_away_give_less_than_playing_bots(habit):
    tables = [{"a": "normal"} | {f"{day}{it}": "normal" for it in "xyz"} for day in range(30)]
    habits = {each: habit for table in tables for each in table if each != "a"}
    assert season(tables, habits)["a"].points < honest_points()


def test_a_league_of_newcomers_comes_out_in_the_order_of_their_skill():
    chance, levels = Random(1), ("easy", "normal", "strong")
    players = [(f"{level}{number}", level) for level in levels for number in range(3)]
    ratings = season([dict(chance.sample(players, 4)) for _ in range(90)])
    easy, normal, strong = (
        mean(ratings[each].points for each, its in players if its == level) for level in levels
    )
    assert easy < normal < strong
