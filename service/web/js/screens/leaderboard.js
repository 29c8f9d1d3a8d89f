// The best ratings in each variant. Each page has an address, so a reload or Back returns to it.

import { link } from "../actions.js";
import { call, variantsByName } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { go } from "../page.js";
import { picker, variantOptions } from "../parts/fields.js";
import { narrow } from "../parts/panels.js";
import { ranking } from "../parts/ranking.js";
import { loadPlayer } from "../player.js";

const PAGE = 25;

/** `place` is a cursor, or `me` for the page around the viewer. */
export async function leaderboardScreen(_signal, name, among = "", place = "") {
  const [variants, me] = await Promise.all([variantsByName(), loadPlayer()]);
  const variant = Object.hasOwn(variants, name) ? name : "pyrstotahti";
  const groups = ["person", ...(me ? ["friends"] : []), "bot"];
  const group = groups.includes(among) ? among : "person";
  const isAround = place === "me";
  const { entries, next } = await call("get_leaderboard", {
    variant,
    kind: group === "bot" ? "bot" : "person",
    friends: group === "friends",
    limit: PAGE,
    ...(isAround ? { around: me && "me" } : { cursor: decodeURIComponent(place) }),
  });
  const path = `/leaderboard/${variant}/${group}`;
  const isShown = entries.some(({ player_id }) => player_id === me?.id);
  const figures = (/** @type {Schemas["LeaderboardEntry"]} */ { rating, games }) =>
    /** @type {[string, string]} */ ([String(rating), t.leaderboard.games(games)]);
  return {
    variant: () => variant,
    draw: () =>
      narrow(t.leaderboard.title, [
        h("p.hint", t.leaderboard.about),
        h(
          "div.pairs.settings",
          picker(t.choose.variant, variantOptions(variants), variant, (chosen) =>
            go(`/leaderboard/${chosen}/${group}`),
          ),
          picker(
            t.players,
            groups.map((each) => [each, t.leaderboard.kinds[each]]),
            group,
            (chosen) => go(`/leaderboard/${variant}/${chosen}`),
          ),
        ),
        me &&
          !isShown &&
          group !== "bot" &&
          entries.length > 0 &&
          (isAround ? h("p", t.leaderboard.unranked) : link(t.leaderboard.findMe, `${path}/me`)),
        entries.length ? ranking(entries, me, figures) : h("p", t.leaderboard.empty),
        h(
          "nav.choices",
          place && link(t.leaderboard.top, path),
          next && link(t.leaderboard.more, `${path}/${encodeURIComponent(next)}`),
        ),
      ]),
    onDraw: once(() =>
      document.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }),
    ),
  };
}

function once(work) {
  let isDone = false;
  return () => isDone || ((isDone = true), queueMicrotask(work));
}
