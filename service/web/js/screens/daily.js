// The game of the day: the way to it, the player's result against par, and the day's best.

import { button, complain, link } from "../actions.js";
import { call, poll } from "../api.js";
import { h } from "../dom.js";
import { signed, t, whole } from "../language.js";
import { redraw, working } from "../page.js";
import { tick } from "../parts/fields.js";
import { figures, narrow, panel } from "../parts/panels.js";
import { ranking } from "../parts/ranking.js";
import { loadPlayer } from "../player.js";
import { openDaily } from "../tables.js";

const POLL_MS = 3000;

export async function dailyScreen(signal) {
  const me = await loadPlayer();
  let friends = false;
  let /** @type {Schemas["Day"]} */ day;
  let /** @type {Schemas["Standings"]} */ standings;

  async function load() {
    const around = me && "me";
    day = me && (await call("get_daily"));
    standings = await call("get_daily_standings", { friends, around });
    redraw();
  }

  const result = () => [
    figures([
      [t.daily.score, signed(day.score)],
      [t.profile.netChips, signed(day.net_chips)],
      [t.daily.par, signed(day.par)],
      [t.daily.rank, whole(day.rank ?? 0)],
    ]),
    link(t.daily.seeGame, `/game/${day.game_id}`),
  ];
  const onchange = ({ target }) => ((friends = target.checked), working(load()).catch(complain));
  await load();
  poll(signal, POLL_MS, async () => day?.game_id && day.score === null && load());
  return {
    draw: () =>
      narrow(
        t.daily.title,
        [
          h("p.hint", t.daily.about),
          day && day.score !== null
            ? result()
            : button(day?.game_id ? t.games.goOn : t.daily.play, openDaily, { look: ".primary" }),
          day?.streak > 0 && h("p", t.daily.streak(day.streak)),
        ],
        panel(
          t.daily.standings,
          me && tick(t.daily.friendsOnly, { checked: friends, onchange }),
          standings.entries.length
            ? ranking(standings.entries, me, ({ score }) => [signed(score)])
            : h("p.hint", t.daily.empty),
        ),
      ),
  };
}
