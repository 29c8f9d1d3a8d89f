// The home screen: play against bots, open or join a table, or go on with a game.

import { button, complain, form, link } from "../actions.js";
import { variantsByName } from "../api.js";
import { h, icon } from "../dom.js";
import { t } from "../language.js";
import { card } from "../parts/cards.js";
import { Choices, hasChosen } from "../parts/choices.js";
import { codeForm } from "../parts/code_form.js";
import { nameField } from "../parts/fields.js";
import { startLessons } from "../parts/lessons.js";
import { logPicker } from "../parts/log_file.js";
import { MyGames } from "../parts/my_games.js";
import { isSignedIn, loadPlayer, saveName } from "../player.js";
import { ALONE, IN_COMPANY, openTable, quickMatch } from "../tables.js";
import { bannedScreen } from "./locked_out.js";

const FAN = ["7C", "8H", "9D", "KS", "AD"];

export async function homeScreen(signal) {
  const player = await loadPlayer();
  if (player?.banned) return bannedScreen();
  const variants = await variantsByName();
  const choices = new Choices(variants);
  const mine = new MyGames();
  if (player) mine.follow(signal);
  saveName().catch(complain); // one that was still being typed when the page was left
  const fanned = (code, at) => card(code, variants.pyrstotahti, { vars: { at: at - 2 } });
  return {
    get away() {
      return mine.away;
    },
    variant: () => choices.variant.name,
    draw: () =>
      h(
        "main.home",
        h(
          "div.hero",
          h("div.fan", { "aria-hidden": "true" }, FAN.map(fanned)),
          h("h1", "Pyrstötähti"),
          h("p", t.tagline),
          mine.shortcut(),
        ),
        start(choices),
        // The lists come last, so that nothing is pushed aside when they change.
        h(
          "div.stack",
          h("div.panel", codeForm()),
          h(
            "nav.pairs",
            link(t.daily.title, "/daily"),
            link(t.tournaments.title, "/tournaments"),
            link(
              [t.friends.title, mine.asking > 0 && h("span.badge.hot", `${mine.asking}`)],
              "/friends",
            ),
            link(t.leaderboard.title, "/leaderboard"),
            button(t.lessons.start, startLessons),
            link(t.account.title, "/account"),
          ),
          logPicker(),
          mine.draw(),
        ),
      ),
  };
}

function start(/** @type {Choices} */ choices) {
  const playBots = () => {
    if (!isSignedIn() && !hasChosen()) return startLessons();
    const bots = Array(choices.seats - 1).fill(choices.made.level);
    return openTable({ ...choices.settings, ...ALONE, bots });
  };
  const invite = () => openTable({ ...choices.settings, ...IN_COMPANY, hints: choices.made.hints });
  return form(
    ".panel.stack",
    playBots,
    nameField(),
    h("button.primary.big", icon("comet"), t.playBots),
    choices.pickers("variant", "seats", "pace_ms", "level"),
    h(
      "div.pairs",
      button(t.inviteFriends, invite),
      button(t.quickMatch, () => quickMatch(choices.settings), { "aria-describedby": "quick" }),
    ),
    h("p.hint", { id: "quick" }, t.aboutQuickMatch),
    choices.houseRules(choices.hintsSwitch()),
  );
}
