// Deletes the account, and works out whether it can be brought back, which the server does not say.

import { callAs, ignoring, onProblem, serverNow } from "./api.js";
import { currentToken, endSession, noteRefusal, session } from "./session.js";

/** A token that was made with the recovery code erases the account at once for this long. */
const ERASES_FOR_MS = 600_000;
/** How far the page's idea of the token's age may be from the server's. */
const DOUBT_MS = 10_000;

/** An outcome is "erased", "restorable" or, when the page cannot know, "unknown". */
export class Deletion {
  token = currentToken();
  recoveredAt = Number(session.recovered_at);
  /** The outcome that was expected when the request was last sent. */
  sent;
  /** It is set once the account has been deleted. */
  outcome;

  constructor(/** @type {Player} */ player) {
    this.player = player;
  }

  /** What deleting the account now would do. */
  async foresee() {
    const player = await callAs(this.token, "get_me");
    if (player.has_recovery_code) return this.byTokenAge();
    if (player.banned) return "unknown"; // a banned player may not list their identities
    const { identities } = await callAs(this.token, "list_identities");
    return identities.length ? this.byTokenAge() : "erased";
  }

  byTokenAge() {
    const left = this.recoveredAt + ERASES_FOR_MS - serverNow();
    if (Math.abs(left) < DOUBT_MS) return "unknown";
    return left > 0 ? "erased" : "restorable";
  }

  async send(expected) {
    const before = this.byTokenAge();
    this.sent = expected;
    // The library's own retry would take a sign-out for a deletion. `explainRefusal` checks which.
    const once = () => callAs(this.token, "delete_me", {}, undefined, { retrySeconds: 0 });
    try {
      await once().catch(onProblem(once, "offline"));
    } finally {
      if (this.byTokenAge() !== before) this.sent = "unknown";
    }
    this.finish();
  }

  finish() {
    this.outcome = this.sent;
    endSession();
  }

  /** For `catch`. A deletion whose answer was lost ends the token just as a sign-out does. */
  explainRefusal = onProblem(async () => {
    const { id, banned } = this.player; // a banned player has no profile in either case
    const isGone = async () =>
      !(await callAs("", "get_profile", { player_id: id }).catch(ignoring("not_found")));
    if (this.sent && !banned && (await isGone())) this.finish();
    else noteRefusal(this.token);
  }, "unauthenticated");
}
