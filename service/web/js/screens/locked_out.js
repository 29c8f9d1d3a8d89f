// What stands in place of a screen for a device that was signed out, and for a banned player.

import { ask, button, link } from "../actions.js";
import { call, ignoring } from "../api.js";
import { h } from "../dom.js";
import { dateAndTime, t } from "../language.js";
import { notice } from "../parts/panels.js";
import { signInPanel } from "../parts/sign_in.js";
import { loadSupport, supportLine } from "../parts/support.js";
import { announceAccountChange, endSession } from "../session.js";

export async function signedOutScreen() {
  await loadSupport();
  const startAfresh = () => (endSession(), announceAccountChange());
  return {
    draw: () =>
      h(
        "main.narrow.stack",
        h(
          "section.panel.stack",
          h("h1.sentence", t.problems.unauthenticated),
          h("p", t.signedOut.about),
        ),
        signInPanel(),
        button(t.signedOut.afresh, () => ask(t.questions.startAfresh, startAfresh)),
      ),
  };
}

export async function bannedScreen() {
  const [me] = await Promise.all([call("get_me").catch(ignoring()), loadSupport()]);
  return {
    draw: () =>
      notice(
        t.problems.banned,
        me?.ban_reason && h("p", h("bdi", me.ban_reason)),
        me?.banned_until && h("p", t.desk.bannedUntil(dateAndTime(me.banned_until))),
        supportLine(t.support.banned),
        link(t.deletion.title, "/delete-account"),
      ),
  };
}
