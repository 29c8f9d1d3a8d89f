// A player's statistics and ratings.

import { link } from "../actions.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { signed, t, whole } from "../language.js";
import { friendButtons, loadFriends } from "../parts/friends.js";
import { idMark } from "../parts/names.js";
import { figures, narrow, panel } from "../parts/panels.js";
import { blockButton, loadBlocks, reportButton } from "../parts/safety.js";
import { loadPlayer } from "../player.js";

export async function profileScreen(_signal, id) {
  const [profile, me] = await Promise.all([call("get_profile", { player_id: id }), loadPlayer()]);
  const [blocks, friends] = await Promise.all([loadBlocks(), loadFriends()]);
  const name = () => h("bdi", profile.name);
  const about = () => [
    profile.kind === "bot" && h("p", t.botAccount),
    h("p.hint", profile.stats?.length ? t.profile.counts : t.profile.noGames),
    profile.id !== me?.id &&
      h(
        "div.choices",
        !blocks.has(profile.id) && friendButtons(profile, name, friends),
        blockButton(profile, name, blocks),
        reportButton(profile, name),
      ),
  ];
  return {
    draw: () =>
      narrow(
        [name(), h("span.mark", ` ${idMark(profile)}`)],
        about(),
        profile.stats?.map(variantPanel),
        h("nav.pairs", link(t.leaderboard.title, "/leaderboard"), link(t.home, "/")),
      ),
  };
}

/** @param {Schemas["VariantStats"]} variantStats */
function variantPanel({ variant, games, wins, deals_won, net_chips, rating, provisional }) {
  const ratingNote = rating === null ? t.profile.unrated : provisional && t.profile.provisional;
  return panel(
    t.variants[variant].name,
    figures([
      [t.profile.rating, rating === null ? "–" : String(rating)],
      [t.profile.games, whole(games)],
      [t.profile.wins, whole(wins)],
      [t.profile.dealsWon, whole(deals_won)],
      [t.profile.netChips, signed(net_chips)],
    ]),
    ratingNote && h("p.hint", ratingNote),
  );
}
