// Asking, accepting and ending friendships.

import { ask, button } from "../actions.js";
import { call } from "../api.js";
import { t } from "../language.js";
import { isSignedIn } from "../player.js";
import { withAccount } from "./sign_in.js";

/** The viewer's friends and requests, by id. */
export async function loadFriends() {
  const friends = isSignedIn() ? (await call("list_friends")).friends : [];
  return new Map(friends.map((friend) => [friend.id, friend]));
}

/**
 * The buttons that fit how the viewer stands with this person.
 * @param {Person} person @param {Map<string, Schemas["Friend"]>} friends
 */
export function friendButtons(person, name, friends) {
  const change = (/** @type {"add_friend" | "remove_friend"} */ operation) => async () => {
    await call(operation, { player_id: person.id });
    const now = (await loadFriends()).get(person.id);
    if (now) friends.set(person.id, now);
    else friends.delete(person.id);
  };
  const [add, remove] = [change("add_friend"), change("remove_friend")];
  switch (friends.get(person.id)?.status) {
    case "friend":
      return button(t.friends.end, () => ask(t.questions.unfriend(name()), remove));
    case "asked":
      return button(t.friends.withdraw, remove);
    case "asking":
      return [button(t.games.decline, remove), button(t.friends.accept, add, { look: ".primary" })];
    default:
      return button(t.friends.add, () => withAccount(add));
  }
}
