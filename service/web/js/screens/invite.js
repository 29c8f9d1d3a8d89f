// The screen that an invitation opens. It follows the table, which may fill or close meanwhile.

import { form, link } from "../actions.js";
import { call, ignoring, variantsByName } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { redraw } from "../page.js";
import { nameField } from "../parts/fields.js";
import { houseRulesLine } from "../parts/house_rules.js";
import { declineButton } from "../parts/my_games.js";
import { narrow, notice } from "../parts/panels.js";
import { roster, tableFacts } from "../parts/roster.js";
import { loadPlayer } from "../player.js";
import { followGame } from "../stream.js";
import { invitationPaths, sit } from "../tables.js";

/** For an invite link, which has a code. */
export async function inviteScreen(signal, escaped) {
  const code = new URLSearchParams(`code=${escaped}`).get("code"); // which forgives a stray %
  return invitation(signal, await call("get_invite", { code }), code);
}

/** For a public table, or a player who was invited by name. */
export const joinScreen = async (signal, id) =>
  invitation(signal, await call("get_game", { game_id: id }));

async function invitation(signal, /** @type {View} */ view, code) {
  const path = `/game/${view.id}`;
  const toTable = () => signal.aborted || location.replace(`#${path}`);
  if (view.you) return void toTable();
  await Promise.all([loadPlayer(), variantsByName()]);
  invitationPaths.set(view.id, code ? `/invite/${encodeURIComponent(code)}` : `/join/${view.id}`);

  const sitDown = () => sit(view.id, code).catch(ignoring("already_seated")).then(toTable);
  const offer = () =>
    narrow(t.invitation.title, [
      h("p.hint", tableFacts(view)),
      houseRulesLine(view.settings),
      roster(view),
      form(".stack", sitDown, nameField(), h("button.primary", t.sitDown)),
      h(
        "div.choices",
        link(t.invitation.justWatch, path),
        !code && view.settings.visibility === "private" && declineButton(view.id),
        link(t.home, "/"),
      ),
    ]);
  const screen = {
    variant: () => view.settings.variant,
    draw() {
      if (view.status === "waiting" || view.you) return offer();
      if (view.status === "cancelled") return notice(t.cancelled);
      return view.status === "playing"
        ? notice(t.invitation.started, link(t.invitation.watch, path, ".primary"))
        : notice(t.invitation.over, link(t.invitation.seeResult, path, ".primary"));
    },
  };
  /** @type {OnGame} */
  const on = {
    view: (latest) => ((view = latest).you ? toTable() : redraw()),
    away: (away) => ((screen.away = away), redraw()),
  };
  followGame(view.id, view.seq, on, signal);
  return screen;
}
