// Says what the check of an imported log proved, and what it could not.

import { h } from "../dom.js";
import { dateAndTime, t } from "../language.js";

/** It goes by the game's last view alone, so a link that is opened later tells the same. */
export function proof(/** @type {View} */ view) {
  const { deal, status, settings } = view;
  if (!view.imported) return settings.practice && h("p.proof", t.proof.practiceHere);
  const isSettled = view.last_deal?.number === deal.number;
  const isOpen = status === "playing";
  const doubts = [
    settings.practice && t.proof.practice,
    isOpen && (isSettled ? t.proof.stopsAfter : t.proof.cutShort)(deal.number, deal.of),
    status === "cancelled" && t.proof.cancelled,
    !settings.practice && !isSettled && t.proof.lastShuffle,
  ].filter(Boolean);
  return h(
    "section.proof",
    { is: { doubt: doubts.length } },
    h("h2", doubts.length ? t.proof.partly : t.proof.proved),
    h("p", doubts.length ? doubts.join(" ") : t.proof.everything),
    view.expires_at && h("p.hint", t.proof.expires(dateAndTime(view.expires_at))),
  );
}
