// The operator's dialog for one account: its name and its ban.

import { button, form } from "../actions.js";
import { callAs, serverNow } from "../api.js";
import { h } from "../dom.js";
import { dateAndTime, t } from "../language.js";
import { openDialog, tell } from "../page.js";
import { picker, textField, tick } from "./fields.js";

const DAY_MS = 86_400_000;
const BAN_DAYS = [1, 7, 30, 0];

export async function openAccount(key, player_id) {
  let account = await callAs(key, "operator_get_player", { player_id });
  let days = 7;

  async function change(/** @type {Schemas["PlayerChangeRequest"]} */ changes) {
    account = await callAs(key, "operator_update_player", { player_id }, changes);
    tell(() => t.desk.saved);
  }

  const rename = (fields) => change({ name: fields.get("name"), name_locked: fields.has("lock") });
  const ban = (fields) =>
    change({
      banned: true,
      ban_reason: fields.get("reason").trim() || null,
      banned_until: days ? new Date(serverNow() + days * DAY_MS).toISOString() : null,
    });
  const banForm = () =>
    form(
      ".stack",
      ban,
      textField(t.desk.banReason, { name: "reason", maxlength: 500 }),
      picker(
        t.desk.banFor,
        BAN_DAYS.map((count) => [count, t.desk.days(count)]),
        days,
        (chosen) => (days = chosen),
      ),
      h("button.danger", t.desk.ban),
    );
  const banState = ({ banned_until: until, ban_reason } = account) => [
    h("p", until ? t.desk.bannedUntil(dateAndTime(until)) : t.desk.bannedForGood),
    ban_reason && h("p.fault", h("bdi", ban_reason)),
    button(t.desk.unban, () => change({ banned: false })),
  ];
  openDialog(() => ({
    title: h("bdi", account.name),
    body: h(
      "div.stack",
      h("code.hint", account.id),
      form(
        ".stack",
        rename,
        textField(t.desk.name, {
          name: "name",
          value: account.name,
          required: true,
          maxlength: 32,
        }),
        tick(t.desk.lock, { name: "lock", checked: account.name_locked }),
        h("button", t.save),
      ),
      account.banned ? banState() : banForm(),
    ),
  }));
}
