"""The page says what has happened, and why."""

from playwright.sync_api import expect

from tests.domain.league import leaves
from tests.harness.client import ok
from tests.harness.logs import as_log, frozen
from tests.harness.tables import seat_players
from tests.harness.waiting import wait_for
from tests.history.seeding import seed_game
from tests.web.games import LOST, OFFLINE, hold, lose_answers, play_a_deal


def test_between_deals_i_see_the_autopilot_and_cannot_swap_my_game_for_a_copy(served, visit):
    game, players = seat_players(served, seats=3, deal_pause_seconds=600)
    play_a_deal(game, players)
    ok(players[0].delete(f"/v1/games/{game['id']}/seats/me"))
    visitor = visit(f"/game/{game['id']}", players[0])
    visitor.sees("A bot is playing for you")
    visitor.tap(visitor.page.locator(".cover").get_by_role("button", name="Take my seat back"))
    expect(visitor.button("Go on")).to_be_visible()
    assert not players[0].view(game)["seats"][0]["autopilot"]
    visitor.go(f"/replay/{game['id']}/6")
    expect(visitor.button("Play from here")).to_be_disabled()
    expect(visitor.page.locator(".hands li").last).to_be_in_viewport(ratio=1)

    onlooker = visit(f"/replay/{game['id']}/6", served.player())
    onlooker.press("Play from here", "Start playing")
    expect(onlooker.page.locator(".heading .practice")).to_be_visible()


def test_a_game_that_starts_as_i_leave_keeps_me_and_says_why_a_leaver_is_last(own_stack, visit):
    stack = own_stack().start()
    me, other, wanted = stack.player(), stack.player("Eino"), {"variant": "french", "seats": 2}
    game = ok(me.post("/v1/quick-match", json=wanted))["game"]
    visitor = visit(f"{stack.url}/#/game/{game['id']}", me, socket=False)
    held = hold(visitor, "**/seats/me")
    visitor.press("Leave", "Yes, leave")
    wait_for(lambda: visitor.page.title() and held)
    ok(other.post("/v1/quick-match", json=wanted))
    held[0].continue_()
    visitor.page.unroute("**/seats/me")
    visitor.was_shown("you are still in it")
    assert not me.view(game)["seats"][0]["autopilot"]

    levels = {me.id: "normal", other.id: "normal"}
    left = seed_game(stack.service(), levels, 1, variant="french", habits={other.id: leaves})
    visitor.page.goto(f"{stack.url}/#/game/{left}")
    visitor.sees("Eino is rated as last")


def test_back_after_editing_a_name_shows_the_screen(aino, visit):
    visitor = visit("/", aino)
    visitor.follow("Account")
    visitor.sees("This account has no recovery code.")
    visitor.page.get_by_label("Your name").press_sequentially("x")
    visitor.page.go_back()
    visitor.sees("Play against bots")


def test_my_running_clock_comes_before_an_invitation(served, visit):
    me, host = served.player(), served.player("Eino")
    ok(host.post(f"/v1/games/{host.create()['id']}/invitations", json={"player_id": me.id}))
    me.create(bots=["easy"] * 3, turn_seconds=600)
    shortcut = visit("/", me).page.locator(".shortcut")
    expect(shortcut).to_contain_text("A game is waiting for you")
    expect(shortcut.get_by_role("timer")).to_be_visible()


def test_a_refusal_has_its_reason_and_a_lost_answer_is_not_called_a_failure(served, visit):
    me, other = served.player(), served.player("Eino")
    me.put(f"/v1/players/me/friends/{other.id}").raise_for_status()
    other.delete(f"/v1/players/me/friends/{me.id}").raise_for_status()
    errors = f"status of 42[29]|{LOST}"
    visitor = visit(f"/player/{other.id}", me, errors=errors, socket=False)
    visitor.press("Add friend")
    visitor.was_shown("This player has declined.* Try again in 7 days.")
    lose_answers(visitor, "**/blocks/*", "PUT")
    visitor.press("Block", "Yes, block")
    visitor.was_shown("The change may have been made")

    log = frozen("french")
    visitor.press("Close", "Suomeksi")
    visitor.drop(as_log(log[:9] + log[10:]))
    visitor.sees("Siirto tai maksu puuttuu")


def test_the_only_device_signs_out_once_there_is_a_way_back_in(aino, visit):
    visitor = visit("/account", aino, errors="status of 401")
    visitor.press("Sign out")
    visitor.was_shown("Make a recovery code first")
    code = ok(aino.post("/v1/players/me/recovery-code"))["code"]
    visitor.page.reload()
    visitor.sees("This account has a recovery code")
    visitor.press("Sign out", "Yes, sign out")
    visitor.sees("This device has no account yet")
    assert aino.get("/v1/players/me").status_code == 401
    visitor.sign_in(code)
    visitor.was_shown("You are signed in as Aino.")


def test_the_leaderboard_finds_me_keeps_its_page_and_says_when_it_is_offline(own_stack, visit):
    stack = own_stack().start_worker("housekeeping").start_api()
    players, service = (
        {it.id: it for it in (stack.player(f"P{n}") for n in range(30))},
        stack.service(),
    )
    for number in range(6):
        table = dict.fromkeys([*players][5 * number : 5 * number + 5], "normal")
        seed_game(service, table, number, variant="french")
    board, anyone = "/v1/leaderboard?variant=french&limit=100", stack.spectator()
    entries = wait_for(lambda: len(it := ok(anyone.get(board))["entries"]) == 30 and it)
    last = players[entries[-1]["player_id"]]
    visitor = visit(f"{stack.url}/#/leaderboard/french", last, errors=OFFLINE)
    visitor.follow("Find me")
    expect(visitor.page.locator("[aria-current]")).to_be_in_viewport()
    visitor.follow("To the top")
    visitor.follow("Next page")
    expect(visitor.page.locator(".ranking li")).to_have_count(5)
    visitor.page.reload()
    expect(visitor.page.locator(".ranking li")).to_have_count(5)
    visitor.page.context.set_offline(True)
    visitor.pick("Game", "american")
    visitor.sees("The server cannot be reached.")


def test_the_docs_open_with_a_slash_too(served, visit):
    expect(visit(f"{served.url}/docs/").page).to_have_title("Pyrstötähti API")
