from domain.moments import DAY, millis
from domain.pauses import due_with
from tests.domain.table import START, given


def due(table):
    return tuple(due_with(table.game, table.secrets.pause))


def test_a_wait_keeps_the_time_that_it_had_left_through_any_number_of_pauses():
    table = given("2C AH", "3C 4H", "...")
    for pause_at, resume_at in [(10_000, 500_000), (505_000, 900_000)]:
        table.now = START + pause_at
        table.pause(DAY)
        table.now += 1000
        table.pause(DAY)
        assert due(table) == ("resume", START + pause_at + DAY)
        table.now = START + resume_at
        table.resume()
    assert due(table) == ("timeout", START + 900_000 + 45_000)


def test_a_move_resumes_and_the_next_wait_has_only_its_own_time():
    table = given("2C AH", "3C 4H", "...")
    table.pause(DAY)
    table.now += 5000
    table.play(0, "2C")
    assert due(table) == ("forced", START + 6000)


def test_an_order_that_is_left_in_a_pause_fires_only_when_it_ends():
    table = given("2C 9D AH", "3C 4H", "...")
    table.play(0, "2C")
    table.pause(DAY)
    assert table.order(0, hand_down_to=5) == []
    table.run_due("resume")
    assert table.deal.played == ("2C", "9D")


def test_taking_the_seat_back_in_a_pause_gives_a_clock_that_starts_at_its_end():
    table = given("2C AH", "3C 4H", "...")
    table.set_autopilot(0, True)
    table.pause(DAY)
    table.now += 5000
    table.set_autopilot(0, False)
    assert millis(table.deal.since) == START + 5000
    table.now += 5000
    table.resume()
    assert due(table) == ("timeout", START + 10_000 + 60_000)
