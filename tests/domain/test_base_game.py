import pytest

from domain.commands import Settle, StartDeal
from domain.decide import decide
from domain.variants import PYRSTOTAHTI
from tests.domain.table import given


def test_the_last_seat_deals_first_and_stakes_fifteen_chips_on_the_star():
    table = given("2C", "3C", "...")
    assert (table.deal.dealer, table.deal.leader) == (2, 0)
    assert table.deal.pots == {"AD": 5, "KD": 4, "QD": 3, "JD": 2, "TD": 1}
    assert table.game.chips == (100, 100, 85)


def test_only_the_leader_may_lead():
    table = given("2C", "3C", "...")
    with table.refuses("card_not_playable"):
        table.play(1, "3C")


def test_a_seat_plays_only_its_own_cards_and_each_once():
    table = given("AC 2C", "3C", "...")
    with table.refuses("card_not_in_hand"):
        table.play(0, "3C")
    table.play(0, "AC")
    with table.refuses("card_already_played"):
        table.play(0, "AC")


def test_whoever_holds_the_next_card_follows_with_no_turn_order():
    table = given("2C 4C 2H", "2S", "...")
    assert table.play(0, "2C") == ["0 leads 2C"]
    assert table.play(2, "3C") == ["2 follows 3C"]
    assert table.play(0, "4C") == ["0 follows 4C"]


@pytest.mark.parametrize("card", ["3H", "4C"])
def test_a_run_keeps_to_its_suit_and_skips_no_rank(card):
    table = given("2C 2H", "3H 4C", "...")
    table.play(0, "2C")
    with table.refuses("card_not_playable"):
        table.play(1, card)


def test_the_next_card_cannot_be_held_back():
    table = given("2C 2H", "3C 3H", "...")
    table.play(0, "2C")
    with table.refuses("cannot_pass"):
        table.passes(1)
    assert table.wait() == ["1 follows 3C by auto"]


def test_an_ace_stops_the_run_and_its_player_leads():
    table = given("KC 2H", "AC 3H", "...")
    table.play(0, "KC")
    assert table.play(1, "AC") == ["1 follows AC", "top, 1 to lead"]


def test_five_of_clubs_stops_once_the_clubs_have_run_to_the_ace():
    table = given("5C 6C AC 2H", "3H", "...", pace_ms=0)
    assert table.play(0, "6C")[-2:] == ["0 follows AC by auto", "top, 0 to lead"]
    assert table.play(0, "5C") == ["0 leads 5C", "gap, 0 to lead"]


def test_eldest_may_open_with_the_comet_which_is_called_and_stops():
    table = given("9D 2H", "TD", "...")
    assert table.play(0, "9D") == ["0 leads 9D", "comet, 0 to lead"]
    assert table.events[-2].call == "pyrstötähti"


def test_nobody_plays_the_comet_before_eldest_has_opened():
    table = given("2C", "9D 2H", "...")
    with table.refuses("card_not_playable"):
        table.play(1, "9D")


def test_the_comet_interrupts_a_run_of_any_suit():
    table = given("2C 3H", "9D 2H", "...")
    table.play(0, "2C")
    assert table.play(1, "9D") == ["1 interrupts 9D", "comet, 1 to lead"]
    with table.refuses("card_not_playable"):
        table.play(2, "3C")


def test_the_comet_takes_the_lead_from_a_seat_about_to_lead():
    table = given("AC 3H", "9D 2H", "...")
    table.play(0, "AC")
    assert table.play(1, "9D") == ["1 interrupts 9D", "comet, 1 to lead"]


def test_the_comet_is_forced_after_the_eight_of_diamonds_and_the_ten_never_follows():
    table = given("8D TD", "9D 2H", "...", pace_ms=0)
    assert table.play(0, "8D") == ["0 leads 8D", "1 follows 9D by auto", "comet, 1 to lead"]


def test_eight_of_diamonds_is_a_gap_once_the_comet_is_gone():
    table = given("9D 8D 2H", "3H", "...")
    table.play(0, "9D")
    assert table.play(0, "8D") == ["0 leads 8D", "gap, 0 to lead"]


def test_the_comet_counts_as_no_other_rank():
    table = given("9D 2H", "3H", "...")
    with table.refuses("invalid_request"):
        table.play(0, "9D", as_rank="5")


@pytest.mark.parametrize(("card", "pot"), [("AD", 5), ("KD", 4), ("QD", 3), ("JD", 2), ("TD", 1)])
def test_a_high_diamond_takes_its_whole_pot(card, pot):
    table = given(f"{card} 2H", "3H", "...")
    assert table.play(0, card)[1] == f"0 takes {pot}"
    assert (table.game.chips[0], table.deal.pots[card]) == (100 + pot, 0)


def test_the_comet_shuts_the_pots():
    table = given("9D AD 2H", "3H", "...")
    table.play(0, "9D")
    assert table.play(0, "AD") == ["0 leads AD", "top, 0 to lead"]


def test_a_last_card_takes_its_pot_too():
    assert given("AD", "3H", "...").play(0, "AD") == ["0 leads AD", "0 takes 5", "0 is out"]


def test_play_ends_at_once_when_a_seat_is_out():
    table = given("2C", "3C 9D", "...", pace_ms=0)
    assert table.play(0, "2C") == ["0 leads 2C", "0 is out"]
    for card in ("3C", "9D"):
        with table.refuses("card_not_playable"):
            table.play(1, card)


def test_the_deal_passes_left_and_the_stake_goes_on_top_of_pots_not_taken():
    table = given("AD", "3H", "...")
    table.play(0, "AD")
    table.settle()
    before = table.game.chips[0]
    table.wait()
    assert (table.deal.dealer, table.deal.leader) == (0, 1)
    assert table.deal.pots == {"AD": 5, "KD": 8, "QD": 6, "JD": 4, "TD": 2}
    assert table.game.chips[0] == before - 15


def test_each_seat_pays_a_chip_a_card_and_two_with_the_comet():
    table = given("2C", "9D 2H 3H", "...")
    table.play(0, "2C")
    assert table.settle() == {1: 6, 2: 48}
    assert table.game.chips == (154, 94, 37)


def test_going_out_on_the_comet_earns_nothing_extra():
    table = given("9D", "2H 3H", "...")
    table.play(0, "9D")
    assert table.settle() == {1: 2, 2: 49}


def test_chips_may_go_below_zero_and_nobody_drops_out():
    table = given("2C", "9D", "...", starting_chips=0)
    table.play(0, "2C")
    table.settle()
    table.wait()
    assert table.game.chips[2] == -65
    assert len(table.deal.hands[2]) == 17


def test_a_tie_is_shared_and_pots_left_at_the_end_go_to_nobody():
    table = given("2C", "2H", "2S", deals=3)
    for seat, card in enumerate(["2C", "2H", "2S"]):
        table.wait_for("timeout")
        table.play(seat, card)
        table.settle()
    assert (table.game.status, table.game.winners) == ("finished", (0, 1, 2))
    assert table.game.chips == (85, 85, 85)


def test_a_deal_is_settled_only_when_a_seat_is_out_and_before_the_next():
    table = given("2C", "2H", "...")
    for command in (Settle("seed"), StartDeal(table.deal.hands)):
        with table.refuses("deal_not_settled"):
            decide(table.game, command, table.game.at)


def test_three_to_eight_may_play():
    assert list(PYRSTOTAHTI.cards_dealt) == [3, 4, 5, 6, 7, 8]
