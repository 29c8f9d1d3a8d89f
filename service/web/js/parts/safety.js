// Blocking and reporting a player.

import { ask, button, form } from "../actions.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { closeDialog, openDialog, tell } from "../page.js";
import { isSignedIn } from "../player.js";
import { textField, tick } from "./fields.js";
import { withAccount } from "./sign_in.js";

/** The players whom the viewer has blocked, as a map from id to `{id, name}`. */
export async function loadBlocks() {
  const blocks = isSignedIn() ? (await call("list_blocks")).blocks : [];
  return new Map(blocks.map((person) => [person.id, person]));
}

/** `name` is a function that draws the person's name. */
export function blockButton(/** @type {Person} */ person, name, blocks) {
  const block = async () => {
    await call("block_player", { player_id: person.id });
    blocks.set(person.id, person);
    tell(() => t.safety.blocked);
  };
  const unblock = async () => {
    await call("unblock_player", { player_id: person.id });
    blocks.delete(person.id);
  };
  return blocks.has(person.id)
    ? button(t.safety.unblock, unblock)
    : button(t.safety.block, () => withAccount(() => ask(t.questions.block(name()), block)));
}

export function reportButton(/** @type {Person} */ person, name, game_id) {
  const report = async (fields) => {
    await call(
      "create_report",
      {},
      {
        player_id: person.id,
        reason: fields.get("reason"),
        game_id,
        text: fields.get("text").trim() || null,
      },
    );
    closeDialog();
    tell(() => t.safety.reported);
  };
  const choice = ([value, text]) =>
    tick(text, { type: "radio", name: "reason", value, required: true });
  const dialog = () => ({
    title: t.safety.reportTitle(name()),
    body: form(
      ".stack",
      report,
      h("fieldset.column", h("legend", t.safety.why), Object.entries(t.safety.reasons).map(choice)),
      textField(t.safety.tellMore, { name: "text", maxlength: 500 }),
      h("p.hint", t.safety.reportGoes),
      h("button.primary", t.safety.send),
    ),
  });
  return button(t.safety.report, () => withAccount(() => openDialog(dialog)));
}
