"""What helps a beginner: the lessons, hints, the run on a phone, and motion and sound."""

import re

from playwright.sync_api import expect

from domain.variants import FRENCH
from tests.harness.client import ok
from tests.harness.tables import by_suit, seat_players, swap
from tests.harness.waiting import wait_for

SPIES = """() => {
  window.noted = [];
  const spy = (kind, name, what) => {
    const real = kind.prototype[name];
    kind.prototype[name] = function (...rest) {
      noted.push(what(this));
      return real.apply(this, rest);
    };
  };
  spy(Element, "animate", (node) => node.dataset.card ?? node.classList[0]);
  spy(OscillatorNode, "start", () => "tone");
}"""


def test_the_first_game_is_one_deal_that_explains_each_thing_once_while_it_waits(visit):
    visitor = visit()
    visitor.press("Play against bots")
    lesson, given = visitor.page.locator(".lesson b"), []
    expect(lesson).to_have_text("You lead.")
    visitor.sees("Deal 1/1")
    expect(visitor.page.locator(".hand .hinted")).to_have_count(1, timeout=90_000)
    visitor.inspect("lesson")
    for card, lessons in [(None, 1), ("QD", 4)]:
        if card:
            visitor.tap(visitor.card(card))
        for _ in range(lessons):
            expect(lesson).not_to_have_text(given[-1] if given else "")
            given.append(lesson.inner_text())
            visitor.api.wait(visitor.game, lambda view: view["paused"])
            visitor.press("Got it")
    assert sorted(given) == ["A pot.", "A run.", "A stop.", "The comet, 9♦︎.", "You lead."]

    visitor.follow("Home")
    visitor.press("Learn to play", "Skip the lessons")
    visitor.tap(visitor.card("AD"))
    visitor.sees("Stop: the top card")
    expect(lesson).to_have_count(0)


def test_a_hint_marks_a_card_and_the_comet_neither_shines_nor_takes_the_focus(served, visit):
    game, players = seat_players(served, swap(by_suit(), ("2C", "9D"), ("AC", "2H")), hints=True)
    visitor = visit(f"/game/{game['id']}", players[0])
    visitor.press("Hint")
    expect(visitor.page.locator(".hinted")).to_have_count(1, timeout=90_000)
    expect(visitor.page.locator(".advice")).to_have_text(re.compile("lead again|average|for sure"))
    visitor.card("KC").press("Enter")
    expect(visitor.button("Hint")).to_be_disabled()
    expect(visitor.card("9D")).to_be_enabled()
    expect(visitor.card("9D")).not_to_be_focused()
    expect(visitor.page.locator(".mine .primary")).to_have_count(0)


def test_a_phone_shows_who_passed_and_the_last_run_and_knows_that_i_hold_the_comet(served, visit):
    rest = [card for card in FRENCH.pack if card[0] not in "34" and card != "9D"]
    hands = [["3C", "9D", *rest[:15]], rest[15:32]]
    settings = {"variant": "french", "follow_seconds": 60, "pace_ms": 5000}
    game, (me, other) = seat_players(served, hands, **settings)
    visitor = visit(f"/game/{game['id']}", me)
    visitor.tap(visitor.card("3C"))
    visitor.sees("Pass, or play the comet as 4")
    visitor.press("Pass")
    expect(visitor.page.locator(".plate.me .lacks")).to_have_text("no 4")
    ok(other.post(f"/v1/games/{game['id']}/passes"))
    visitor.tap(visitor.card("AC"))
    expect(visitor.page.locator(".why")).to_have_text("The last run: 3")


def test_cards_travel_and_a_win_is_celebrated_unless_motion_and_sound_are_off(served, visit):
    noted = []
    for motion in ("no-preference", "reduce"):
        game, players = seat_players(served, by_suit(), deal_pause_seconds=600)
        visitor = visit(f"/game/{game['id']}", players[0], reduced_motion=motion)
        visitor.page.evaluate(SPIES)
        if motion == "reduce":
            visitor.press("More")
            visitor.page.get_by_label("Sounds").uncheck()
            visitor.press("Close")
        visitor.tap(visitor.card("2C"))
        visitor.sees("won deal 1")
        noted.append(set(visitor.page.evaluate("noted")))
    assert noted[0] >= {"2C", "AC", "chip", "spark", "tone"}
    assert noted[1] == set()


def test_house_rules_and_a_length_are_kept_over_a_reload_and_shown_at_the_table(aino, visit):
    visitor = visit("/", aino)
    visitor.pick("Seats", "3")
    visitor.tap(visitor.page.locator("summary"))
    visitor.pick("Length", "deal")
    visitor.pick("ace of diamonds", "20")
    visitor.page.get_by_label("The comet shuts the pots").uncheck()
    visitor.inspect("house-rules")
    visitor.page.reload()
    visitor.press("Play against bots")
    settings = aino.view(visitor.game)["settings"]
    rules = settings["house_rules"]
    assert (settings["seats"], settings["deals"]) == (3, 1)
    assert (rules["stakes"]["AD"], rules["comet_shuts_pots"]) == (20, False)
    visitor.press("Rules")
    visitor.sees("The comet shuts the pots: no")
    visitor.sees_no("Who stakes")
    visitor.sees("After 8♦︎ it must be played")
    visitor.sees("The comet order plays your comet")


def test_a_game_is_played_to_a_target_which_the_table_tells(aino, visit):
    visitor = visit("/", aino)
    visitor.tap(visitor.page.locator("summary"))
    visitor.pick("Length", "target")
    visitor.press("Invite friends")
    assert aino.view(visitor.game)["settings"]["target_chips"] == 150
    visitor.sees("10 rounds · Ends early if a round leaves someone with 150 chips")
    visitor.inspect("target")


def test_a_game_against_bots_waits_for_its_player_and_keeps_the_screen_lit(aino, visit):
    game, visitor = aino.create(bots=["easy"] * 3, pace_ms=5000), visit("/", aino)
    visitor.page.evaluate(
        """() => { window.locks = 0;
          navigator.wakeLock.request = async () => (locks++, { release: () => locks-- }) }"""
    )

    def is_paused(paused, locks):
        aino.wait(game, lambda view: view["paused"] == paused)
        wait_for(lambda: visitor.page.evaluate("locks") == locks)

    def hide(hidden):
        visitor.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange")) }""",
            hidden,
        )

    visitor.follow("Your lead")
    is_paused(False, 1)
    visitor.press("Rules")
    is_paused(True, 1)
    visitor.press("Close")
    is_paused(False, 1)
    hide(True)
    is_paused(True, 0)
    hide(False)
    is_paused(False, 1)
    ok(aino.post(f"/v1/games/{game['id']}/pause"))
    visitor.press("Paused: go on")
    is_paused(False, 1)
    visitor.follow("Home")
    is_paused(True, 0)
    visitor.follow("Your lead")
    is_paused(False, 1)
