// The ways to get to a table, and how long the tables that this page opens wait for people.

import { call, randomText } from "./api.js";
import { go } from "./page.js";
import { ensurePlayer } from "./player.js";

/** @type {Schemas["CreateGameRequest"]} */
export const ALONE = { turn_seconds: null, follow_seconds: 20, deal_pause_seconds: 600 };
/** @type {Schemas["CreateGameRequest"]} */
export const IN_COMPANY = { turn_seconds: 60, follow_seconds: 10, deal_pause_seconds: 45 };

/** By game id, the address of an invitation that was opened, so a spectator can return to it. */
export const invitationPaths = new Map();

export async function sit(gameId, invite_code) {
  await ensurePlayer();
  await call("join_game", { game_id: gameId }, { invite_code, entropy: randomText() });
}

/**
 * Creates a game and then joins it. The player's entropy proves the shuffle fair only if it is sent
 * after the server has committed to its seed.
 */
export async function openTable(/** @type {Sent<"CreateGameRequest">} */ settings) {
  await ensurePlayer();
  const { game } = await call("create_game", {}, { ...settings, sit: false });
  await call("join_game", { game_id: game.id }, { entropy: randomText() });
  go(`/game/${game.id}`);
}

/** @param {() => Promise<Schemas["CommandResult"]>} request */
async function goTo(request) {
  await ensurePlayer();
  go(`/game/${(await request()).game.id}`);
}

export const quickMatch = (/** @type {Sent<"QuickMatchRequest">} */ { variant, seats }) =>
  goTo(() => call("quick_match", {}, { variant, seats, entropy: randomText() }));

export const openDaily = () =>
  goTo(() => call("open_daily", {}, { deal_pause_seconds: ALONE.deal_pause_seconds }));

export const fork = (/** @type {View} */ view, at, seat, bot) =>
  goTo(() => call("create_fork", { game_id: view.id }, { at, seat, bot, ...ALONE }));

/** The seats of the other people at a table, leaving out deleted players. */
export const company = (/** @type {View} */ view) =>
  view.seats.filter((seat) => seat.name && seat.seat !== view.you?.seat);

/** Against bots it is a new table of the player's own, because nobody can end a true rematch. */
export function rematch(/** @type {View} */ view) {
  const together = () => call("rematch", { game_id: view.id }, { entropy: randomText() });
  if (company(view).length) return goTo(together);
  const { variant, seats, starting_chips, pace_ms, house_rules, target_chips } = view.settings;
  const { rounds, deals } = view.settings;
  const rules = { variant, house_rules, target_chips, ...(deals ? { deals } : { rounds }) };
  const others = view.seats.filter(({ seat }) => seat !== view.you.seat);
  const bots = others.map(({ bot }) => bot ?? "normal");
  return openTable({ ...rules, seats, starting_chips, pace_ms, bots, ...ALONE });
}
