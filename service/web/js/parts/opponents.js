// The dialog for inviting a friend or a recent opponent to a waiting table.

import { button } from "../actions.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openDialog } from "../page.js";
import { loadFriends } from "./friends.js";
import { who } from "./names.js";
import { row } from "./panels.js";

/** `invited` holds, by id, those whom the viewer has invited to this table. */
export async function openOpponents(/** @type {Table} */ table, invited) {
  const [opponents, known] = await Promise.all([call("list_opponents"), loadFriends()]);
  const friends = [...known.values()].filter(({ status }) => status === "friend");
  const strangers = opponents.players.filter(({ id }) => known.get(id)?.status !== "friend");
  const players = [...friends.sort((one, other) => +other.online - +one.online), ...strangers];
  const control = (/** @type {Person} */ person) => {
    const { id } = person;
    const invite = async () => {
      await call("invite_player", { game_id: table.view.id }, { player_id: id });
      invited.set(id, person);
    };
    const isSeated = table.view.seats.some((seat) => seat.player_id === id);
    const done = isSeated ? t.opponents.seated : invited.has(id) && t.opponents.invited;
    return button(done || t.opponents.invite, invite, { disabled: Boolean(done) });
  };
  const line = (/** @type {Person & {kind?: string, online?: boolean}} */ player) => {
    const note = player.online ? t.friends.online : player.kind === "bot" && t.botAccount;
    return row(player.id, who(player, players), note, control(player));
  };
  openDialog(() => ({
    title: t.opponents.title,
    body: players.length ? h("ul.rows", players.map(line)) : h("p", t.opponents.none),
  }));
}
