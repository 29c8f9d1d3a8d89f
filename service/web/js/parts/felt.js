// The card table: the seats, the star of pots, the current run, and whose move it is.

import { h, icon } from "../dom.js";
import { t } from "../language.js";
import { card, chips, hasStar, rankText, tags } from "./cards.js";
import { named, roleOf } from "./names.js";
import { passes, run } from "./run.js";
import { awaited, turnClock } from "./turn.js";

const SEATS_ON_A_SIDE = [0, 0, 1, 1, 1, 2, 2, 2]; // by the number of other seats

/**
 * `table` is `{view, variant, events}`. `cover` is an overlay on all of it, and `seatControl` one on
 * the viewer's own seat.
 * @param {Table} table
 */
export function felt(table, { live = false, cover = null, seatControl = null } = {}) {
  return h(
    "section.felt",
    { "aria-label": t.table },
    live ? ring(table, seatControl) : openHands(table),
    run(table),
    h("p.awaited", awaited(table), live && turnClock(table.view)),
    cover,
  );
}

/** In a replay each seat has a line, with its cards face up. */
function openHands(/** @type {Table} */ table) {
  const { view, variant } = table;
  const passed = passes(table);
  const line = (/** @type {Seat} */ seat) =>
    h("li", plate(view, seat, passed), seat.hand ? tags(seat.hand, variant) : t.stillSecret);
  return [
    hasStar(variant) && star(table),
    h("ul.hands", { tabindex: 0, "aria-label": t.hands }, view.seats.map(line)),
  ];
}

function ring(/** @type {Table} */ table, seatControl) {
  const { view } = table;
  const passed = passes(table);
  const mine = view.you?.seat ?? 0;
  const clockwise = view.seats.map((_, at) => view.seats[(mine + at) % view.seats.length]);
  const [me, ...others] = clockwise.map((seat) => plate(view, seat, passed));
  const side = SEATS_ON_A_SIDE[others.length];
  return h(
    "div.ring",
    h("div.seats.left", others.slice(0, side)),
    h("div.seats.far", others.slice(side, others.length - side)),
    h("div.seats.right", others.slice(others.length - side)),
    h("div.middle", hasStar(table.variant) ? star(table) : wantedRank(view)),
    h("div.seats.near", me, seatControl),
  );
}

function plate(/** @type {View} */ view, /** @type {Seat} */ seat, passed) {
  const role = roleOf(seat);
  const held = { role: "img", "aria-label": t.cards(seat.card_count) };
  const dealer = { role: "img", "aria-label": t.dealer, title: t.dealer };
  return h(
    `div.plate.s${seat.seat}`,
    {
      key: seat.seat,
      "data-seat": seat.seat,
      is: { turn: view.deal.turn?.seat === seat.seat, me: seat.seat === view.you?.seat },
    },
    view.deal.dealer === seat.seat && h("span.dealer", dealer, "D"),
    named(view, seat.seat),
    h("span.counts", chips(seat.chips), h("span.held", held, h("i.back"), `${seat.card_count}`)),
    role && h("span.role", role),
    passed.has(seat.seat) && h("span.lacks", t.passedOn(rankText(passed.get(seat.seat)))),
  );
}

function star(/** @type {Table} */ { view, variant }) {
  const hasComet = variant.comets.some((code) => view.deal.played.includes(code));
  const shut = hasComet && variant.house_rules.comet_shuts_pots;
  const pots = Object.entries(view.deal.pots);
  const point = (turn, reach) => [
    50 + reach * Math.sin(2 * Math.PI * turn),
    53 - reach * Math.cos(2 * Math.PI * turn),
  ];
  const outline = pots.flatMap((_, at) => [point(at / 5, 49), point((at + 0.5) / 5, 21)]);
  return h(
    "div.star",
    { role: "group", "aria-label": t.pots, is: { shut } },
    h(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      h("polygon", { points: outline.join(" ") }),
    ),
    shut &&
      h("span.seal", { role: "img", "aria-label": t.potsShut, title: t.potsShut }, icon("comet")),
    pots.map(([code, count], at) => {
      const [x, y] = point(at / 5, 35);
      const vars = { x: `${x}%`, y: `${y}%` };
      return h(
        "div.pot",
        { key: code, "data-pot": code, vars, is: { empty: !count } },
        card(code),
        chips(count),
      );
    }),
  );
}

function wantedRank(/** @type {View} */ view) {
  const rank = view.deal.turn?.needs_rank;
  return h(
    "div.medallion",
    { "aria-hidden": "true" },
    rank ? h("b", { key: rank }, rankText(rank)) : icon("comet"),
  );
}
