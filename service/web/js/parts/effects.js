// What events look and sound like: cards and chips that travel, the comet's call, and a win.

import { h, icon } from "../dom.js";
import { t } from "../language.js";
import { tell } from "../page.js";
import { sound } from "../sounds.js";
import { named } from "./names.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const CALL_MS = 1900;
const BUBBLE_MS = 3500;
const SPARKS = 28;

/** By card, the point that it was played from. It travels once the run has been drawn with it. */
const departures = new Map();

const seatAt = (number) => `[data-seat="${number}"]`;

function centreOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function perform(/** @type {GameEvent} */ event, /** @type {View} */ view) {
  const { type, seat, card, winner } = event;
  if (type === "card_played") {
    const held = `:is(.hand, .hands) [data-card="${card}"]`;
    departures.set(card, centreOf(held) ?? centreOf(seatAt(seat)));
    sound(event.call ? "comet" : "card");
  }
  if (event.call) shout(named(view, seat));
  if (type === "pot_won") sendChips(`[data-pot="${card}"]`, seatAt(seat), event.amount);
  if (type === "bonus_paid") {
    for (const payer of view.seats) sendChips(seatAt(payer.seat), seatAt(seat), event.from_each);
  }
  if (type === "deal_settled") {
    for (const paid of event.payments) sendChips(seatAt(paid.seat), seatAt(winner), paid.amount);
  }
  const winners = type === "deal_ended" ? [winner] : event.winners;
  if (winners?.includes(view.you?.seat)) celebrate();
}

/** Call it after a redraw. */
export function landCards() {
  for (const [code, from] of stillness.matches ? [] : departures) {
    const laid = `.laid [data-card="${code}"]:not(.ghost)`;
    const to = centreOf(laid);
    if (!from || !to) continue;
    const start = {
      translate: `${from.x - to.x}px ${from.y - to.y}px`,
      rotate: "-20deg",
      offset: 0,
    };
    document.querySelector(laid).animate([start], { duration: 320, easing: "ease-out" });
  }
  departures.clear();
}

/** A bubble at the sender's seat, or a message where no seats are drawn. */
export function showReaction(/** @type {View} */ view, { seat, reaction }) {
  if (!Object.hasOwn(t.reactions, reaction)) return;
  const at = centreOf(`.felt:not(:has(.cover)) ${seatAt(seat)}`);
  if (!at) return tell(() => [named(view, seat), `: ${t.reactions[reaction]}`]);
  const vars = { x: `${at.x}px`, y: `${at.y}px` };
  showFor(BUBBLE_MS, h("p.bubble", { role: "status", vars }, t.reactions[reaction]));
}

function showFor(ms, node) {
  document.body.append(node);
  setTimeout(() => node.remove(), ms);
}

function shout(name) {
  document.querySelector(".call")?.remove();
  const words = [icon("comet"), h("b", "Pyrstötähti!"), name];
  showFor(CALL_MS, h("div.call", { "aria-hidden": "true" }, words));
}

function fly(node, path, timing) {
  document.body.append(node);
  node.animate(path, timing).onfinish = () => node.remove();
}

function sendChips(from, to, amount) {
  const ends = [from, to].map(centreOf);
  if (from === to || ends.includes(undefined)) return;
  sound("chips");
  const path = ends.map(({ x, y }) => ({ translate: `${x}px ${y}px`, opacity: 1 }));
  for (let count = 0; count < (stillness.matches ? 0 : Math.min(amount, 8)); count++) {
    fly(h("i.chip.flying"), path, { duration: 700, delay: 70 * count, easing: "ease-in-out" });
  }
}

function celebrate() {
  sound("win");
  for (let count = 0; count < (stillness.matches ? 0 : SPARKS); count++) {
    const [angle, reach] = [(2 * Math.PI * count) / SPARKS, 20 + 25 * Math.random()];
    const end = `${reach * Math.cos(angle)}vw ${reach * Math.sin(angle)}vh`;
    const path = { translate: ["0 0", end], rotate: ["0turn", "1turn"], opacity: [1, 1, 1, 0] };
    const spark = h(`i.spark.s${count % 6}`, icon("comet"));
    fly(spark, path, { duration: 1600, easing: "ease-out" });
  }
}
