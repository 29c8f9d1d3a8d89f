// The dialog of the other people at a table, from which each can be looked up, blocked or reported.

import { button, link } from "../actions.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { openDialog } from "../page.js";
import { company } from "../tables.js";
import { friendButtons, loadFriends } from "./friends.js";
import { named, personAt } from "./names.js";
import { blockButton, loadBlocks, reportButton } from "./safety.js";

export const playersButton = (/** @type {Table} */ table) =>
  button(t.players, () => openPlayers(table), { disabled: !company(table.view).length });

async function openPlayers(/** @type {Table} */ table) {
  const [blocks, friends] = await Promise.all([loadBlocks(), loadFriends()]);
  const entry = (/** @type {Seat} */ { seat }) => {
    const { view } = table;
    const [person, name] = [personAt(view, seat), () => named(view, seat)];
    return h(
      "section.person",
      { key: person.id },
      h("h3", name()),
      h(
        "div.choices",
        link(t.profile.title, `/player/${person.id}`),
        !blocks.has(person.id) && friendButtons(person, name, friends),
        blockButton(person, name, blocks),
        reportButton(person, name, view.id),
      ),
    );
  };
  openDialog(() => ({ title: t.players, body: h("div.stack", company(table.view).map(entry)) }));
}
