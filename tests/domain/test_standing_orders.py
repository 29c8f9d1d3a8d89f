from tests.domain.table import given

FIRED = ["1 interrupts 9D by order", "comet, 1 to lead"]


def test_after_plays_the_comet_on_a_named_card_ahead_of_the_forced_one():
    table = given("QD KD 2C", "9D 2H", "...", pace_ms=0)
    table.order(1, after=("KD",))
    assert table.play(0, "QD")[2:] == ["0 follows KD by auto", "0 takes 4", *FIRED]
    assert table.deal.pots["AD"] == 5


def test_after_holds_back_when_the_seat_has_the_next_card():
    table = given("KD 2C", "9D AD", "...")
    table.order(1, after=("KD",))
    assert table.play(0, "KD") == ["0 leads KD", "0 takes 4"]


def test_opponent_down_to_counts_only_other_hands():
    table = given("AC AH 2C 2S", "9D 2H", "...")
    table.order(1, opponent_down_to=2)
    assert table.play(0, "AC")[2:] == []
    assert table.play(0, "AH")[2:] == FIRED


def test_hand_down_to_counts_the_comet_too():
    table = given("2C 2S", "3C 9D 2H", "...")
    table.order(1, hand_down_to=2)
    assert table.play(0, "2C")[1:] == []
    assert table.play(1, "3C")[1:] == FIRED


def test_when_stuck_fires_as_another_seat_is_about_to_lead():
    table = given("KC AC 2S", "9D 2H", "...")
    table.order(1, when_stuck=True)
    assert table.play(0, "KC")[1:] == []
    assert table.play(0, "AC")[2:] == FIRED


def test_when_stuck_in_a_rank_run_fires_on_turn_without_the_rank():
    table = given("2C 7S", "9D 3H 7H", variant="french")
    table.order(1, when_stuck=True)
    table.play(0, "2C")
    assert table.passes(0) == ["0 passes"]
    assert table.play(1, "3H")[1] == "1 follows 9D as 4 by order"


def test_any_one_condition_is_enough_and_an_order_is_tried_when_set():
    table = given("2C 2S", "9D 2H", "...")
    table.play(0, "2C")
    assert table.order(1, after=("KD",), hand_down_to=2) == FIRED


def test_an_order_waits_for_eldest_to_open():
    assert given("2C 2S", "9D 2H", "...").order(1, hand_down_to=2) == []


def test_an_order_never_makes_its_seats_lead():
    table = given("AC 9D", "2H", "...")
    table.order(0, hand_down_to=2)
    assert table.play(0, "AC") == ["0 leads AC", "top, 0 to lead"]


def test_a_seat_without_the_comet_may_leave_an_order_and_nothing_shows():
    table = given("2C 2S", "2H", "...")
    table.play(0, "2C")
    before = table.game
    table.order(1, hand_down_to=5)
    assert table.game == before


def test_an_order_lasts_from_deal_to_deal():
    table = given("2C", "AH 2H", "9D 3S", deals=2)
    table.order(2, when_stuck=True)
    table.play(0, "2C")
    table.wait_for("timeout")
    assert table.play(1, "AH")[2] == "2 interrupts 9D by order"


def test_a_seat_on_autopilot_with_no_order_gets_rid_of_the_comet():
    table = given("2C 2S", "9D 2H", "...")
    table.set_autopilot(1, True)
    assert table.play(0, "2C")[1:] == FIRED
