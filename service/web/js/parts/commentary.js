// Describes each event in words. A screen reader announces each line as it is added.

import { h } from "../dom.js";
import { t } from "../language.js";
import { rankText, tag } from "./cards.js";
import { named } from "./names.js";
import { stopReason } from "./run.js";

const LINES_KEPT = 40;

export function commentary(/** @type {Table} */ table, count = LINES_KEPT) {
  const lines = table.events.slice(Math.max(0, table.view.seq - count), table.view.seq);
  const told = lines.map((event) => {
    const words = sentence(event, table);
    return words && h(`p.${event.type}`, { key: event.seq }, words);
  });
  return h("div.commentary", { role: "log", "aria-label": t.commentary }, told);
}

function sentence(/** @type {GameEvent} */ event, /** @type {Table} */ { view, variant }) {
  const who = named(view, event.seat ?? event.winner ?? event.dealer);
  switch (event.type) {
    case "deal_started":
      return t.deals(event.deal, who);
    case "card_played":
      return [
        t.plays[event.how]?.(who, tag(event.card, variant)),
        event.as_rank && ` = ${rankText(event.as_rank)}`,
        event.call && h("strong", " Pyrstötähti!"),
        event.by === "timeout" && ` (${t.outOfTime})`,
        event.by === "auto" && event.seat === view.you?.seat && ` (${t.playedForYou})`,
      ];
    case "passed":
      return t.passes(who);
    case "pot_won":
      return t.takesPot(who, t.chips(event.amount));
    case "bonus_paid":
      return t.takesBonus(who, event.from_each);
    case "run_stopped":
      return stopReason(event, variant);
    case "deal_ended":
      return t.winsDeal(who);
    case "seat_control_changed":
      return event.autopilot ? t.goesOnAutopilot(who) : t.isBack(who);
    case "game_finished":
      return t.gameOver;
    case "game_cancelled":
      return t.cancelled;
  }
}
