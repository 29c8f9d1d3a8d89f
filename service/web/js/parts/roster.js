// A waiting table's settings and seats.

import { h } from "../dom.js";
import { t } from "../language.js";
import { peopleAt, personAt, roleOf, who } from "./names.js";

/** A practice game says so wherever it is shown, so that nobody takes it for a real one. */
export const heading = (/** @type {View} */ { deal, settings }) => [
  t.dealOf(deal.number, deal.of),
  settings.practice && h("small.practice", t.practice),
];

export function tableFacts(/** @type {{settings: View["settings"]}} */ { settings }) {
  const facts = [
    t.variants[settings.variant].name,
    t.seats(settings.seats),
    settings.deals && t.lengths.deals(settings.deals),
    settings.rounds > 1 && !settings.deals && t.lengths.rounds(settings.rounds),
    settings.target_chips && t.lengths.target(settings.target_chips),
    settings.rated && t.rated,
    settings.practice && t.practice,
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * Every seat has its place from the start, so nothing moves when someone sits. The people in
 * `awaited` are shown in the free seats, and `control` gives a button for a taken one.
 * @param {View} view @param {{awaited?: Person[], control?: (seat: Seat) => unknown}} options
 */
export function roster(view, { awaited = [], control } = {}) {
  const crowd = [...peopleAt(view), ...awaited];
  const queue = [...awaited];
  const about = (/** @type {Person} */ person, note) =>
    h("span.about", who(person, crowd), note && h("small", note));
  const place = (_, number) => {
    const seat = view.seats.find((each) => each.seat === number);
    if (!seat) {
      return h("li.free", queue.length ? about(queue.shift(), t.room.awaited) : t.room.freeSeat);
    }
    const person = personAt(view, number);
    const isHost = !view.origin && seat.player_id === view.host;
    const note = number === view.you?.seat ? t.you : roleOf(seat) || (isHost && t.room.host);
    return h("li", { key: person.id }, about(person, note), control?.(seat));
  };
  const places = Array.from({ length: view.settings.seats }, place);
  return h("ol.roster", { "aria-live": "polite" }, places);
}
