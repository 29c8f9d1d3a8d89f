from functools import partial

import pytest

from domain.variants import AMERICAN, FRENCH
from tests.domain.table import given

french = partial(given, variant="french")
american = partial(given, variant="american")
either = pytest.mark.parametrize("game", [french, american], ids=["french", "american"])


@pytest.mark.parametrize(
    ("variant", "sizes"), [(FRENCH, [17, 13, 10, 8]), (AMERICAN, [18, 12, 10, 9])]
)
def test_two_to_five_get_equal_hands_and_the_rest_is_set_aside(variant, sizes):
    dealt = {seats: variant.hand_sizes(seats, 0) for seats in variant.cards_dealt}
    assert dealt == {seats: [size] * seats for seats, size in enumerate(sizes, start=2)}


@either
def test_there_is_no_star(game):
    table = game("TD 2C", "3C")
    assert table.play(0, "TD") == ["0 leads TD"]
    assert (table.deal.pots, table.game.chips) == ({}, (100, 100))


@either
def test_a_cards_player_is_on_turn_for_the_next_rank_in_any_suit(game):
    table = game("2C 3H 7S", "3C 7H")
    table.play(0, "2C")
    with table.refuses("card_not_playable"):
        table.play(1, "3C")
    assert table.play(0, "3H") == ["0 follows 3H"]


@either
def test_only_one_card_of_a_rank_is_played(game):
    table = game("2C 2H 7S", "3C")
    table.play(0, "2C")
    with table.refuses("card_not_playable"):
        table.play(0, "2H")


@either
def test_a_seat_with_the_rank_cannot_pass(game):
    table = game("2C 3H", "3C")
    table.play(0, "2C")
    with table.refuses("cannot_pass"):
        table.passes(0)


@either
def test_neither_a_leader_nor_a_seat_off_turn_can_pass(game):
    table = game("2C 7H", "7C")
    with table.refuses("cannot_pass"):
        table.passes(0)
    table.play(0, "2C")
    with table.refuses("cannot_pass"):
        table.passes(1)


@either
def test_a_pass_hands_the_turn_to_the_left(game):
    table = game("2C 7H", "3C 7C", "3H 7S")
    table.play(0, "2C")
    assert table.passes(0) == ["0 passes"]
    assert table.play(1, "3C") == ["1 follows 3C"]


@either
def test_the_run_stops_when_every_seat_has_passed_and_the_last_to_play_leads(game):
    table = game("2C 7H", "3C 7C", "7S", pace_ms=0)
    assert table.play(0, "2C")[2:] == [
        "1 follows 3C by auto",
        "1 passes by auto",
        "2 passes by auto",
        "0 passes by auto",
        "gap, 1 to lead",
    ]


@either
def test_a_king_stops_the_run(game):
    assert game("KC 2C", "3C").play(0, "KC")[-1] == "top, 0 to lead"


@either
def test_a_comet_cannot_be_played_off_turn(game):
    table = game("KC 2C 7C", "9D 7H")
    for lead in ("KC", "2C"):
        table.play(0, lead)
        with table.refuses("card_not_playable"):
            table.play(1, "9D")


@either
def test_a_comet_may_be_played_in_place_of_a_rank_that_is_held(game):
    table = game("2C 3C 9D", "7H")
    table.play(0, "2C")
    assert table.play(0, "9D")[0].startswith("0 follows 9D")


@either
def test_a_comet_is_never_forced_even_for_a_nine(game):
    table = game("8C 9D", "7H")
    table.play(0, "8C")
    assert table.wait() == ["0 passes by auto"]


@either
def test_the_secret_seed_picks_between_two_forced_cards(game):
    def forced(seed, hand):
        return game(hand, "7H", seed=seed, pace_ms=0).play(0, "2C")[1]

    seeds = "abcdefghijkl"
    picks = [forced(seed, "2C 3C 3S") for seed in seeds]
    assert set(picks) == {"0 follows 3C by auto", "0 follows 3S by auto"}
    assert picks == [forced(seed, "2C 3C 3S QH") for seed in seeds]


def test_the_french_ace_is_low():
    table = french("AC 2H 7C", "7H")
    table.play(0, "AC")
    assert table.play(0, "2H") == ["0 follows 2H"]


def test_the_french_run_goes_on_from_the_rank_the_comet_counted_as():
    table = french("2C 9D 4H 7C", "7H")
    table.play(0, "2C")
    assert table.play(0, "9D") == ["0 follows 9D as 3", "0 gets 2 from each"]
    assert table.play(0, "4H") == ["0 follows 4H"]


def test_the_french_comet_follows_only_as_the_rank_needed():
    table = french("2C 9D", "7H")
    table.play(0, "2C")
    with table.refuses("card_not_playable"):
        table.play(0, "9D", as_rank="K")


@pytest.mark.parametrize(("named", "needs"), [(None, "T"), ("4", "5"), ("A", "2")])
def test_the_french_comet_leads_as_the_rank_named_or_as_a_nine(named, needs):
    table = french("2C 9D", "7H")
    table.play(0, "9D", as_rank=named)
    assert table.deal.needs == needs


def test_only_the_french_comet_can_be_given_a_rank():
    table = french("9C 2C", "7H")
    with table.refuses("invalid_request"):
        table.play(0, "9C", as_rank="4")


def test_the_french_comet_as_a_king_stops_the_run_and_earns_no_kings_bonus():
    told = french("2C 9D", "7H").play(0, "9D", as_rank="K")
    assert told == ["0 leads 9D as K", "0 gets 2 from each", "top, 0 to lead"]


@pytest.mark.parametrize(("card", "chips"), [("KS", (102, 99, 99)), ("9D", (104, 98, 98))])
def test_each_opponent_pays_a_french_bonus_at_once_even_for_a_last_card(card, chips):
    table = french(card, "7H", "7S")
    assert table.play(0, card)[-1] == "0 is out"
    assert table.game.chips == chips


def test_french_hands_pay_a_chip_a_card_and_double_with_the_comet():
    table = french("2C", "KH QH 9C", "9D 3C")
    table.play(0, "2C")
    assert table.settle() == {1: 3, 2: 4}


def test_the_american_pack_has_no_aces():
    assert len(AMERICAN.pack) == 48
    assert not [card for card in AMERICAN.pack if card[0] == "A"]


@pytest.mark.parametrize("comet", ["9C", "9D"])
def test_either_american_comet_stops_the_run_and_its_player_leads(comet):
    table = american("2C 7C", f"{comet} 7H")
    table.play(0, "2C")
    table.passes(0)
    assert table.play(1, comet) == [f"1 follows {comet}", "comet, 1 to lead"]


def test_an_american_king_earns_no_bonus():
    assert american("KC 2C", "7H").play(0, "KC") == ["0 leads KC", "top, 0 to lead"]


def test_american_hands_pay_face_value_and_ten_for_a_court_card():
    table = american("2C", "3H 9H", "TH JH QH KH")
    table.play(0, "2C")
    assert table.settle() == {1: 12, 2: 40}


@pytest.mark.parametrize(("hand", "amount"), [("9C 2H", 22), ("9C 9D 2H", 40)])
def test_an_american_hand_with_comets_pays_double_once(hand, amount):
    table = american("2C", hand)
    table.play(0, "2C")
    assert table.settle() == {1: amount}


def test_going_out_on_an_american_comet_doubles_every_payment_again():
    table = american("9D", "9C 2H", "5H")
    table.play(0, "9D")
    assert table.settle() == {1: 44, 2: 10}
