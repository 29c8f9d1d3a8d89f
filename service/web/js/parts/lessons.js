// The first game: one deal that explains each part of the game as it first happens.

import { button } from "../actions.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { recall, remember } from "../storage.js";
import { ALONE, openTable } from "../tables.js";

const TAG = "lessons";
/** The learner has the first hand: the comet, two pot cards, and runs that come back to them. */
const HANDS = [
  "3C 4C 8C AC 3D 9D QD AD 5H TH AH 6S JS",
  "2C 5C 9C KC 4D 7D TD 2H 6H JH 3S 7S QS",
  "6C TC QC 2D 5D JD 3H 7H QH 4S 8S TS KS",
  "7C JC 6D 8D KD 4H 8H 9H KH 2S 5S 9S AS",
].map((hand) => hand.split(" "));

/** When each lesson is due, in the order in which they are given. */
const DUE = {
  lead: () => true,
  run: (/** @type {GameEvent} */ it) => it.how === "follow",
  stop: (/** @type {GameEvent} */ it) => it.type === "run_stopped",
  pot: (/** @type {GameEvent} */ it) => it.type === "pot_won",
  comet: (/** @type {GameEvent} */ it) => it.type === "run_stopped",
};

export function startLessons() {
  remember("lessons_read", "");
  const table = { deals: 1, bots: Array(3).fill("easy"), pace_ms: 1300, tag: TAG };
  return openTable({ ...table, ...ALONE, practice: { hands: [HANDS] } });
}

export const playOn = () => openTable({ ...ALONE, bots: Array(3).fill("easy") });

const read = () => recall("lessons_read").split(" ");
const markRead = (...names) => remember("lessons_read", [...read(), ...names].join(" "));

export const isLessonGame = (/** @type {View} */ { settings, you }) =>
  settings.tag === TAG && settings.practice && Boolean(you);

export const isTaught = (/** @type {View} */ view) => isLessonGame(view) && !read().includes("all");

/** The name of the lesson that is to be shown now, if any. */
export function lessonDue(/** @type {Table} */ { view, events }) {
  if (!isTaught(view) || !view.deal?.turn) return undefined;
  const past = events.slice(0, view.seq);
  return Object.keys(DUE).find((name) => !read().includes(name) && past.some(DUE[name]));
}

export function lesson(/** @type {Table} */ table) {
  const name = lessonDue(table);
  if (!name) return null;
  const { title, text } = t.lessons.parts[name];
  const done = async () => markRead(name);
  return h(
    "section.lesson",
    { role: "status", is: { low: name === "pot" } },
    h("p", h("b", title), " ", text),
    h(
      "div.pairs",
      button(t.lessons.skip, async () => markRead("all"), { look: ".quiet" }),
      button(t.lessons.gotIt, done, { look: ".primary", "data-next": true }),
    ),
  );
}
