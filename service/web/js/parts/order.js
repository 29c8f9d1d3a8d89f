// The form for the standing order, which tells the server when to play the viewer's comet.

import { form } from "../actions.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { closeDialog, openDialog } from "../page.js";
import { hasStar, tag } from "./cards.js";
import { tick } from "./fields.js";

export const hasOrder = (/** @type {View} */ view) =>
  Object.keys(view.you.comet_order ?? {}).length > 0;

export function openOrder(/** @type {Table} */ { view, variant }, /** @type {Command} */ command) {
  const order = view.you.comet_order ?? {};
  const save = (fields) =>
    command(
      "set_comet_order",
      {},
      {
        after: fields.getAll("after"),
        when_stuck: fields.has("when_stuck"),
        opponent_down_to: Number(fields.get("opponent_down_to")) || null,
        hand_down_to: Number(fields.get("hand_down_to")) || null,
      },
    ).then(closeDialog);
  const limit = (name, chosen) => {
    const option = (value) =>
      h("option", { value, selected: value === chosen }, value ? t.cards(value) : t.order.never);
    const counts = [...new Set([0, 1, 2, 3, 4, 5, chosen])];
    return h("label.row", t.order[name], h("select", { name }, counts.map(option)));
  };
  const trigger = (value) =>
    tick(tag(value), { name: "after", value, checked: order.after?.includes(value) });
  const potCards = Object.keys(variant.stakes).reverse();
  const triggers = [...new Set([...potCards, ...(order.after ?? [])])];
  openDialog(() => ({
    title: t.order.title,
    body: form(
      ".stack",
      save,
      h("p.hint", t.order.about),
      tick(hasStar(variant) ? t.order.beforeLead : t.order.withoutRank, {
        name: "when_stuck",
        checked: order.when_stuck,
      }),
      limit("opponent_down_to", order.opponent_down_to ?? 0),
      limit("hand_down_to", order.hand_down_to ?? 0),
      triggers.length > 0 && h("fieldset", h("legend", t.order.after), triggers.map(trigger)),
      h("button.primary", t.save),
    ),
  }));
}
