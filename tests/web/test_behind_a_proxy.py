"""The pages and a stock stream client, behind a proxy that serves the API under a sub-path."""

import pytest

from tests.harness.client import ok
from tests.harness.npm import npm_file
from tests.harness.sub_path import SubPathProxy
from tests.harness.tables import play_to_the_end

FOLLOW = """([url, token]) => {
  window.heard = [];
  const source = new EventSourcePolyfill(url, { headers: { Authorization: `Bearer ${token}` } });
  source.onmessage = (message) => heard.push(JSON.parse(message.data));
}"""


@pytest.fixture
def proxy(stack):
    with SubPathProxy(stack.url) as running:
        yield running


def test_the_examples_of_the_docs_page_lead_from_signing_up_to_a_played_card(proxy, chromium):
    page, asked = chromium.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{proxy.url}/docs")

    def execute(operation_id, **parameters):
        block = page.locator(f"[id$='-{operation_id}']")
        block.locator(".opblock-summary-control").click()
        for name, value in parameters.items():
            block.get_by_placeholder(name).fill(value)
        with page.expect_response(lambda response: "/v1/" in response.url) as answer:
            block.get_by_role("button", name="Execute").click()
        block.locator(".live-responses-table").wait_for()
        assert answer.value.ok, answer.value.text()
        return answer.value.json()

    execute("create_player")
    game = execute("create_game")["game"]
    assert execute("play_card", game_id=game["id"])["events"][0]["how"] == "lead"
    assert all(url.startswith((f"{proxy.url}/", "data:")) for url in asked)


def test_the_table_works_under_a_sub_path(aino, proxy, chromium):
    game, page = aino.create(bots=["easy"] * 3), chromium.new_page()
    page.goto(f"{proxy.url}/#/game/{game['id']}")
    page.get_by_text("Aino").first.wait_for()
    proxy.drop_connections()
    play_to_the_end(game, [aino])
    page.locator(".standings").wait_for()
    assert [path for path in proxy.paths if "/v1/" in path] == ["/cards/v1/socket"] * 2
    assert all(path.startswith("/cards/") for path in proxy.paths)


def test_event_source_polyfill_follows_a_game_across_a_dropped_connection(aino, proxy, chromium):
    game, page = aino.create(bots=["easy"] * 3), chromium.new_page()
    page.goto(f"{proxy.url}/healthz")
    page.add_script_tag(content=npm_file("event-source-polyfill@1.0.31", "src/eventsource.js"))
    page.evaluate(FOLLOW, [f"{proxy.url}/v1/games/{game['id']}/stream?after=0", aino.token])
    page.wait_for_function(f"heard.length === {game['seq']}")

    proxy.drop_connections()
    ok(aino.play(game, game["you"]["playable"][0]))
    play_to_the_end(game, [aino])
    page.wait_for_function("heard.at(-1).type === 'game_finished'")
    assert page.evaluate("heard") == aino.events(game)
    assert any(path.endswith(f"&lastEventId={game['seq']}") for path in proxy.paths)
