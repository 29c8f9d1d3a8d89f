// Gives a screen the messages of a stream, for as long as it is shown.

import { complain } from "./actions.js";
import { asProblem, callerFor, onProblem } from "./api.js";
import { showFault } from "./page.js";
import { currentToken, noteRefusal } from "./session.js";

/** @param {OnGame} on has a function for each kind of message. Returns when the game is over. */
export const followGame = (game_id, after, on, signal) =>
  follow(
    "stream_events",
    { game_id, after, views: true, reactions: Boolean(on.reaction) },
    on,
    signal,
  );

/** @param {OnPlayer} on has a function for each kind of message. Each connection sends the present again. */
export function followPlayer(on, signal) {
  const extras = { friends: on.friends && true, reactions: on.reaction && true };
  return follow("stream_my_games", extras, on, signal);
}

/** Also calls `on.away` with whether the connection is lost, until `signal` aborts. */
function follow(operation, params, on, signal) {
  const token = currentToken();
  const messages = callerFor(token).stream(operation, params, { signal, retrySeconds: Infinity });
  return deliver(messages, on, signal)
    .catch(asProblem)
    .catch(onProblem(() => noteRefusal(token), "unauthenticated"))
    .catch(complain)
    .catch(showFault);
}

async function deliver(messages, on, signal) {
  let isAway = false;
  for await (const { kind, data } of messages) {
    if (isAway !== (kind === "reconnecting")) on.away((isAway = !isAway));
    on[kind]?.(data);
  }
  if (isAway && !signal.aborted) on.away(false);
}
