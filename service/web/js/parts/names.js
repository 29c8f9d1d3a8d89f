// Players' names. Two that read alike get a mark, which is the same on every screen.

import { h } from "../dom.js";
import { t } from "../language.js";

const STARS = ["Vega", "Sirius", "Altair", "Deneb", "Capella", "Rigel", "Mira", "Castor"];
const MARK_LENGTH = 3;

const likeness = (name) =>
  name
    .normalize("NFKC")
    .replace(/[\p{Default_Ignorable_Code_Point}\s]/gu, "")
    .toLowerCase();

/** The `{id, name}` of a seat. Bots have no name, so they are named after stars, by seat. */
export function personAt(/** @type {View} */ view, number) {
  const seat = view.seats.find((each) => each.seat === number);
  if (seat?.bot) return { id: `bot ${number}`, name: STARS[number], isBot: true };
  return { id: seat?.player_id ?? `seat ${number}`, name: seat?.name ?? t.seat(number + 1) };
}

export const peopleAt = (/** @type {View} */ view) =>
  view.seats.map(({ seat }) => personAt(view, seat));

/** The end of the player's id: enough of it to differ from every namesake's. */
export function idMark(/** @type {Person} */ { id }, /** @type {Person[]} */ namesakes = []) {
  let length = MARK_LENGTH;
  const isShared = () => namesakes.some((other) => other.id.endsWith(id.slice(-length)));
  while (length < id.length && isShared()) length++;
  return `#${id.slice(-length)}`;
}

function markOf(/** @type {Person} */ person, /** @type {Person[]} */ crowd) {
  const name = likeness(person.name);
  const namesakes = crowd.filter((it) => it.id !== person.id && likeness(it.name) === name);
  if (!namesakes.length) return null;
  return person.isBot ? t.botMark : idMark(person, namesakes);
}

/**
 * A person's name, among the `crowd` that is shown with it. `bdi` keeps a right-to-left name from
 * reordering the words around it.
 */
export function who(/** @type {Person} */ person, /** @type {Person[]} */ crowd) {
  const mark = markOf(person, crowd);
  return h("span.who", h("bdi", person.name), mark && h("span.mark", ` ${mark}`));
}

export const named = (/** @type {View} */ view, number) =>
  who(personAt(view, number), peopleAt(view));

/** `[seat, name]` for each seat, in plain text for a picker. */
export function seatOptions(/** @type {View} */ view) {
  const crowd = peopleAt(view);
  const text = (/** @type {Person} */ person) =>
    [person.name, markOf(person, crowd)].filter(Boolean).join(" ");
  return crowd.map((person, at) => [view.seats[at].seat, text(person)]);
}

export const listed = (names) =>
  names.map((name, at) => [at > 0 && (at < names.length - 1 ? ", " : ` ${t.and} `), name]);

/** What plays a seat, if it is not a person. */
export function roleOf(/** @type {Seat} */ seat) {
  if (seat.bot) return t.levels[seat.bot];
  if (seat.autopilot) return t.autopilot;
  return seat.player_kind === "bot" && t.botAccount;
}
