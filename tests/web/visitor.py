"""Drives the pages in a browser, as a user would."""

import copy
import os
import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.harness.client import Client
from tests.harness.npm import npm_file
from tests.harness.waiting import wait_for

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SIZES = [(320, 568), (375, 553), (390, 720), (640, 360), (1280, 800)]
SHOTS = os.environ.get("SCREENSHOTS")

expect.set_options(timeout=20_000)

_LAYOUT_FAULTS = """() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const found = [];
  if (document.documentElement.scrollWidth > innerWidth) {
    const past = all("*").filter((node) => node.getBoundingClientRect().right > innerWidth);
    found.push(`past the page's edge: ${past.map((node) => node.className).slice(0, 4)}`);
  }
  if (all(".play").length && document.documentElement.scrollHeight > innerHeight) {
    found.push("the table is below the fold");
  }
  const holders = "button:not(.card), .button, .panel, .dialog-body, .aside, .why, .awaited";
  for (const node of all(holders)) {
    if (node.scrollWidth > node.clientWidth + 1) found.push(`too wide: ${node.textContent}`);
  }
  // A large hand's cards are narrower than a finger, since all must show at once.
  for (const node of all("button:not(.card), .button, .brand, summary, select, label.tick")) {
    const { width, height } = node.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) found.push(`under 44 px: ${node.textContent}`);
  }
  const parts = ".ring .plate, .pot, .laid, .why, .awaited, .hand > *, .actions > *, .top > *";
  const boxes = all(parts).map((node) => [node.className, node.getBoundingClientRect()]);
  boxes.forEach(([name, a], at) => {
    for (const [other, b] of boxes.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) found.push(`${name} and ${other} overlap`);
    }
  });
  return found;
}"""

_SWITCH_LANGUAGE = """async () => {
  const words = await import("./web/js/language.js");
  words.switchLanguage();
  (await import("./web/js/page.js")).redraw();
  return words.language;
}"""

# A person takes a moment to see a control and aim at it. The page drops a tap that is quicker.
_AIM = """async (node) => {
  const { isStray } = await import("./web/js/taps.js");
  node.scrollIntoView({ block: "nearest" });
  for (;; await new Promise((wake) => setTimeout(wake, 30))) {
    const { x, y, width, height } = node.getBoundingClientRect();
    if (!isStray(node, { x: x + width / 2, y: y + height / 2 })) return;
  }
}"""

_VIOLATIONS = """async () =>
  (await axe.run({ preload: false, resultTypes: ["violations"] })).violations"""

_NO_SOCKET = """
WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("/v1/socket", "/v1/no-socket")); }
};
"""

_COUNT_TAPS = "window.tapsTaken = 0; document.addEventListener('click', () => tapsTaken++, true);"

# These leave the page after a few seconds, which on a busy machine can be before a test looks.
# So a copy is kept of each one that was visible, and not under a dialog.
_KEEP_BRIEF_THINGS = """
window.shown = new Map();
new MutationObserver(() => {
  const front = document.querySelector("dialog[open]") ?? document;
  for (const node of front.querySelectorAll(".notes p, .call, .bubble, .sending, .pending")) {
    if (node.checkVisibility()) shown.set(node.outerHTML, node.cloneNode(true));
  }
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""

_TEXTS_SHOWN = """(selector) =>
  [...shown.values()].filter((node) => node.matches(selector)).map((node) => node.textContent)"""


class Visitor:
    def __init__(
        self, chromium, stack, path, player, size=PHONE, errors=None, socket=True, **options
    ):
        """`errors` is a pattern for the console errors that the test expects.

        With `socket=False` no socket can open, so the page's requests go over HTTP.
        """
        context = chromium.new_context(**{"locale": "en-GB", **size, **options})
        self.stack, self.errors, self.expected_errors = stack, [], errors
        self.has_socket = socket
        if not socket:
            context.add_init_script(_NO_SOCKET)
        if player:
            context.add_init_script(f"localStorage['pyrstotahti.token'] ??= '{player.token}'")
        context.add_init_script(_COUNT_TAPS + _KEEP_BRIEF_THINGS)
        self._open(context.new_page(), path)

    def another_tab(self, path, frozen=False):
        """A `frozen` tab is not told what other tabs store, like one that was put to sleep."""
        tab, page = copy.copy(self), self.page.context.new_page()
        if frozen:
            page.add_init_script(
                "addEventListener('storage', (it) => it.stopImmediatePropagation())"
            )
        tab._open(page, path)
        return tab

    def _open(self, page, path):
        self.page = page
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._hear_console)
        self.page.goto(path if path.startswith("http") else f"{self.stack.url}/#{path}")

    def _hear_console(self, message):
        expected = self.expected_errors and re.search(self.expected_errors, message.text)
        if message.type == "error" and not expected and "/v1/no-socket" not in message.text:
            self.errors.append(message.text)

    @property
    def game(self):
        self.page.wait_for_url(re.compile("#/(game|replay)/"))
        return {"id": self.page.url.split("/")[5]}

    @property
    def api(self):
        return Client(self.stack.url, self.page.evaluate("localStorage['pyrstotahti.token']"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name).last

    def aim(self, control):
        expect(control).to_be_enabled()
        control.evaluate(_AIM)
        return control

    def tap(self, control):
        """If the control moves between the aim and the tap, the page drops it. So tap again."""

        def is_taken():
            self.aim(control).click()
            return self.page.evaluate("tapsTaken") > before

        before = self.page.evaluate("tapsTaken")
        wait_for(is_taken, "the page to take a tap")

    def double_tap(self, name):
        control = self.aim(self.button(name))
        with self.stopped_clock():
            control.dblclick(delay=40)

    @contextmanager
    def stopped_clock(self):
        """The page measures no time between the steps in this block, however slow they are."""
        self.page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
        yield
        self.page.evaluate("delete performance.now")

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def follow(self, name):
        self.tap(self.link(name))

    def go(self, path):
        self.page.goto(f"{self.stack.url}/#{path}")

    def fill(self, label, text):
        self.page.get_by_label(label).last.fill(text)

    def sign_in(self, code):
        self.fill("Recovery or pairing code", code)
        self.press("Sign in")

    def requests_to(self, method, path):
        """The list that such requests gather in from now on."""
        sent = []
        self.page.on(
            "request", lambda it: it.method == method and it.url.endswith(path) and sent.append(it)
        )
        return sent

    def route(self, url, handle, **options):
        """Intercepts the page's requests. On a socket there would be none to intercept."""
        assert not self.has_socket
        self.page.route(url, handle, **options)

    def pick(self, label, value):
        self.page.get_by_role("combobox", name=label).last.select_option(value)

    def drop(self, data):
        """Drops a file on the page."""
        self.page.locator("main:not(.loading)").evaluate(
            """(main, bytes) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.jsonl"));
              main.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            list(data),
        )

    def card(self, code):
        return self.page.locator(f".hand [data-card='{code}']")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_no(self, text):
        expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    def was_shown(self, pattern, selector="*"):
        """Waits until the page has shown a message with this text, even one that has since gone."""
        wait_for(
            lambda: re.search(pattern, "\n".join(self.page.evaluate(_TEXTS_SHOWN, selector))),
            f"the page to show {pattern!r}",
        )

    def lead_if_asked(self):
        """Leads the first card in the hand, if it is this seat's lead."""
        if self.page.locator(".awaited strong").count():
            code = self.page.locator(".hand .card").first.get_attribute("data-card")
            seq = self.page.locator("main").get_attribute("data-seq")
            self.card(code).press("Enter")
            if self.page.locator("dialog .ranks").count():
                self.press("K")
            expect(self.page.locator("main")).not_to_have_attribute("data-seq", seq)

    def inspect(self, name):
        """Checks the layout at every size in both languages, and the accessibility with axe.

        Saves screenshots in the folder $SCREENSHOTS, if that is set.
        """
        page, own_size, faults = self.page, self.page.viewport_size, {}
        page.evaluate(
            "() => document.getAnimations().forEach((each) =>"
            " each.effect.getTiming().iterations === Infinity || each.finish())"
        )
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for _ in range(2):
                shot = f"{name}-{width}-{page.evaluate(_SWITCH_LANGUAGE)}.png"
                faults[shot] = page.evaluate(_LAYOUT_FAULTS)
                if SHOTS:
                    whole = not page.locator("dialog[open]").count()
                    page.screenshot(path=Path(SHOTS, shot), full_page=whole)
        page.set_viewport_size(own_size)
        assert {shot: found for shot, found in faults.items() if found} == {}
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {npm_file('axe-core@4.14.1', 'axe.min.js')} }}")
        found = page.evaluate(_VIOLATIONS)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [(each["id"], each["nodes"][0]["html"]) for each in serious]
