// The form for an invite code. A whole invite link may be pasted into it too.

import { form } from "../actions.js";
import { call, onProblem, Problem } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { go } from "../page.js";
import { codeField, typedCode } from "./fields.js";

/** The code is looked up first, so that a typo stays in the field to be mended. */
async function openInvitation(fields) {
  const typed = typedCode(fields).split(/\/(?:invite|tournament)\//);
  const code = typed.at(-1).replace(/[^a-z0-9]/gi, "") || "-";
  const mistyped = () => Promise.reject(new Problem({ code: "no_such_code" }));
  const ofTournament = () =>
    call("get_tournament", { tournament_id: code })
      .then(() => "tournament")
      .catch(onProblem(mistyped, "not_found"));
  const screen = await call("get_invite", { code })
    .then(() => "invite")
    .catch(onProblem(ofTournament, "not_found"));
  go(`/${screen}/${code}`);
}

export const codeForm = () =>
  form(".inline", openInvitation, codeField(t.inviteCode), h("button", t.join));
