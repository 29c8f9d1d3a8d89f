// Friends and who is online, requests, and the people who could be asked.

import { button, copy, link } from "../actions.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { linkTo, redraw } from "../page.js";
import { friendButtons, loadFriends } from "../parts/friends.js";
import { who } from "../parts/names.js";
import { narrow, panel, row } from "../parts/panels.js";
import { loadPlayer } from "../player.js";
import { followPlayer } from "../stream.js";

export async function friendsScreen(signal) {
  const me = await loadPlayer();
  if (!me) {
    return { draw: () => narrow(t.friends.title, [h("p", t.account.none), link(t.home, "/")]) };
  }
  let [friends, { players }] = await Promise.all([loadFriends(), call("list_opponents")]);
  const withStatus = (wanted) => [...friends.values()].filter(({ status }) => status === wanted);

  function list(title, /** @type {(Person & {online?: boolean})[]} */ people) {
    const line = (/** @type {typeof people[0]} */ person) => {
      const name = () => who(person, [...friends.values(), ...players]);
      const text = h("a", { href: `#/player/${person.id}` }, name());
      const note = person.online && h("span.online", t.friends.online);
      return row(person.id, text, note, friendButtons(person, name, friends));
    };
    const onlineFirst = people.toSorted((one, other) => +other.online - +one.online);
    return people.length > 0 && panel(title, h("ul.rows.people", onlineFirst.map(line)));
  }

  const screen = {
    away: false,
    draw: () =>
      narrow(
        t.friends.title,
        [
          h("p.hint", t.friends.about),
          button(t.friends.copyLink, () => copy(linkTo(`/player/${me.id}`))),
        ],
        list(t.friends.asking, withStatus("asking")),
        list(t.friends.mine, withStatus("friend")),
        list(t.friends.asked, withStatus("asked")),
        list(
          t.friends.recent,
          players.filter(({ id }) => !friends.has(id)),
        ),
      ),
  };
  /** @type {OnPlayer} */
  const on = {
    away: (away) => ((screen.away = away), redraw()),
    friends: (latest) => ((friends = new Map(latest.friends.map((it) => [it.id, it]))), redraw()),
  };
  followPlayer(on, signal);
  return screen;
}
