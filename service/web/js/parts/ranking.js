// A page of a leaderboard or of standings, with the viewer's own row marked.

import { h } from "../dom.js";
import { t } from "../language.js";
import { who } from "./names.js";

/**
 * @template {{rank: number, player_id: string, name: string | null}} Entry
 * @param {Entry[]} entries @param {Player} me
 * @param {(entry: Entry) => [amount: string, note?: string]} figures
 */
export function ranking(entries, me, figures) {
  const crowd = entries.map(({ player_id, name }) => ({ id: player_id, name: name ?? t.player }));
  const line = (/** @type {Entry} */ entry, at) => {
    const [amount, note] = figures(entry);
    const isOwn = entry.player_id === me?.id;
    return h(
      "li",
      { key: entry.player_id, "aria-current": isOwn && "true" },
      h(
        "a",
        { href: `#/player/${entry.player_id}` },
        h("span.place", `${entry.rank}.`),
        h("span.about", h("b", who(crowd[at], crowd)), note && h("small", note)),
        isOwn && h("span.badge.hot", t.you),
        h("span.amount", amount),
      ),
    );
  };
  return h("ol.rows.ranking", entries.map(line));
}
