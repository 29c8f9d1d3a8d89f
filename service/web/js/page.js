// The frame around every screen: the header, the dialog, messages and the sign of work.

import { addDialogEntry, onBack } from "./back.js";
import { h, icon, morph } from "./dom.js";
import { language, switchLanguage, t } from "./language.js";
import { rules } from "./parts/rules.js";
import { expectedChange, watchControls } from "./taps.js";

const NOTE_MS = 6000;
const TICK_MS = 500;

const root = document.getElementById("page");
let screen, dialog, note, noteTimer;
let dialogsOpened = 0;
let lostFocus = false;
let isDrawing = false;
const underWay = new Set();
const isDisabled = (node) => node.disabled;

/** Shows a screen: an object with `draw`, and optionally `heading`, `variant`, `away` and `onDraw`. */
export function show(next) {
  screen = next;
  dialog = null;
  redraw();
  expectedChange();
}

/** For `catch`, when a fault in the page's code has stopped a screen that would still look alive. */
export function showFault(error) {
  show({ draw: () => h("main.narrow", h("h1.sentence", t.problems.unknown)) });
  throw error;
}

/** Removing a field fires its `change`, whose handler may ask for a redraw in the midst of one. */
export function redraw() {
  if (isDrawing) return queueMicrotask(redraw);
  isDrawing = true;
  try {
    draw();
  } finally {
    isDrawing = false;
  }
  screen?.onDraw?.({ hasDialog: Boolean(dialog) });
}

function draw() {
  const focused = document.activeElement;
  document.documentElement.lang = language;
  watchControls(() => {
    morph(root, page());
    const modal = root.querySelector("dialog");
    if (dialog && !modal.open) modal.showModal();
    if (!dialog && modal.open) modal.close();
  });
  for (const { control } of underWay) control?.setAttribute("aria-busy", "true");
  // The focused element may be gone, such as a card that was played. If so, move the focus to the
  // element marked `data-next`, so that a keyboard user can carry on.
  if (focused !== document.body && (!focused?.isConnected || isDisabled(focused))) lostFocus = true;
  /** @type {HTMLElement} */
  const next = lostFocus && root.querySelector(dialog ? ".dialog-body" : "[data-next]");
  if (next && (document.activeElement === document.body || isDisabled(document.activeElement))) {
    next.focus({ preventScroll: true });
    lostFocus = document.activeElement !== next; // it may still be fading in
  }
}

function page() {
  // An open dialog is above everything else, so the messages go inside it.
  const notes = h(
    "div.notes",
    { role: "status" },
    underWay.size > 0 && h("i.working", { role: "progressbar", "aria-label": t.working }),
    [screen?.away && t.reconnecting, note?.()].map((text) => text && h("p", text)),
  );
  return h(
    "div",
    { id: "page" },
    header(),
    !dialog && notes,
    screen ? screen.draw() : h("main.loading", { "aria-busy": "true" }, h("h1", t.loading)),
    h(
      "dialog",
      { "aria-labelledby": "dialog-title", onclose: ({ target }) => target.open || closeDialog() },
      dialog && [dialogBody(), notes],
    ),
  );
}

function header() {
  const other = language === "en" ? "fi" : "en";
  const openRules = () => openDialog(() => rules(screen?.variant?.(), screen?.table?.view));
  const onclick = () => (switchLanguage(), redraw());
  return h(
    "header.top",
    h("a.brand", { href: "#/" }, icon("comet"), h("b", "Pyrstötähti"), h("span.unseen", t.home)),
    h("span.heading", screen?.heading?.()),
    h("button.quiet", { onclick: openRules }, t.rules),
    h("button.quiet", { onclick, lang: other }, t.otherLanguage),
  );
}

/** `content` is a function that returns `{title, body}`. It is called at each redraw. */
export function openDialog(content) {
  dialog = content;
  dialogsOpened++;
  addDialogEntry();
  redraw();
  expectedChange();
}

export const isShowing = (content) => dialog === content;

/** Returns whether a dialog was open. */
export function closeDialog() {
  if (!dialog) return false;
  dialog = null;
  redraw();
  expectedChange();
  return true;
}

function dialogBody() {
  const { title, body } = dialog();
  return [
    h(
      "div.dialog-top",
      h("h2", { id: "dialog-title" }, title),
      h("button.quiet", { onclick: closeDialog }, t.close),
    ),
    h(
      "div.dialog-body",
      { key: dialogsOpened, tabindex: 0, role: "group", "aria-labelledby": "dialog-title" },
      body,
    ),
  ];
}

/** Shows a message for a while. `words` is a function, so that it follows the language. */
export function tell(words) {
  note = words;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => ((note = null), redraw()), NOTE_MS);
  redraw();
}

/** Shows a sign of work, on the page and on any `control`, until the promise settles. */
export async function working(promise, control) {
  const work = { control };
  underWay.add(work);
  redraw();
  try {
    return await promise;
  } finally {
    underWay.delete(work);
    redraw();
  }
}

export function go(path) {
  location.hash = path;
}

export const linkTo = (path) => new URL(`#${path}`, location.href).href;

onBack(closeDialog);
setInterval(() => !document.hidden && root.querySelector("[role=timer]") && redraw(), TICK_MS);
