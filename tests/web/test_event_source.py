from tests.harness.client import ok
from tests.harness.waiting import wait_for

WATCH = """(path) => {
  window.heard = [];
  window.breaks = 0;
  const source = new EventSource(path);
  source.onmessage = (message) => heard.push(JSON.parse(message.data).type);
  source.onerror = () => breaks++;
}"""


def test_a_browsers_own_event_source_outlasts_an_outage(own_stack, chromium):
    stack = own_stack().start_api()
    host, page = stack.player(), chromium.new_page()
    game = host.create()
    page.goto(f"{stack.url}/healthz")
    stack.store.kill()
    page.evaluate(WATCH, f"/v1/games/{game['id']}/stream")
    wait_for(lambda: page.evaluate("breaks"), "the first attempt")

    stack.store.start()
    ok(host.delete(f"/v1/games/{game['id']}"))
    wait_for(lambda: page.evaluate("heard") == ["game_created", "seat_taken", "game_cancelled"])
