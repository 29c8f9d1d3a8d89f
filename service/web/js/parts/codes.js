// The account's recovery code and pairing codes. The server shows each only once.

import { ask, button, copy, form } from "../actions.js";
import { call, onProblem, Problem } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { closeDialog, openDialog } from "../page.js";
import { recall, remember } from "../storage.js";
import { countdown, secondsTo } from "./countdown.js";
import { codeField, typedCode } from "./fields.js";
import { supportLine } from "./support.js";

/** Whether this browser asked for a recovery code of the account, and never got to show it. */
const missedCode = (/** @type {Player} */ player) => recall("code_awaited_by") === player.id;
const needsProof = (/** @type {Player} */ player) =>
  player.has_recovery_code && !missedCode(player);

export class Codes {
  recovery = null;
  /** @type {Schemas["PairingCode"]} */ pairing = null;

  /** `signal` aborts when the screen is left. */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {Player} player @param {Schemas["ProofRequest"]} [proof] */
  async makeRecovery(player, proof) {
    remember("code_awaited_by", player.id);
    const { code } = await call("create_recovery_code", {}, { proof }).catch((error) => {
      if (error instanceof Problem && error.code === "proof_required")
        remember("code_awaited_by", "");
      throw error;
    });
    this.recovery = code;
    if (!this.signal.aborted) remember("code_awaited_by", "");
  }

  /**
   * For ten minutes the server lets this token replace the first code with no proof. So the player
   * is read again, in case another tab has just shown a code that is now on paper.
   */
  makeWithoutProof = async () => {
    const player = await call("get_me");
    if (needsProof(player)) return this.askForOldCode(player);
    const askInstead = onProblem(() => this.askForOldCode(player), "proof_required");
    await this.makeRecovery(player).catch(askInstead);
  };

  askForOldCode(/** @type {Player} */ player) {
    const replace = (fields) =>
      this.makeRecovery(player, { recovery_code: typedCode(fields) }).then(closeDialog);
    openDialog(() => ({
      title: t.recovery.replace,
      body: form(
        ".stack",
        replace,
        h("p", t.recovery.needsOld),
        codeField(t.recovery.old),
        h("button.danger", t.recovery.replace),
        supportLine(t.support.lostCode),
      ),
    }));
  }

  recoveryControls(/** @type {Player} */ player) {
    const code = this.recovery;
    if (code) {
      return [
        h("p.code.long", h("b", code)),
        h("p", t.recovery.keepIt),
        button(t.recovery.copy, () => copy(code)),
      ];
    }
    if (needsProof(player)) {
      return [
        h("p.has-code", t.recovery.exists),
        button(t.recovery.renew, () => this.askForOldCode(player)),
      ];
    }
    return [
      player.has_recovery_code
        ? h("p", t.recovery.missed)
        : h("p", h("b.cue", t.recovery.none), " ", t.recovery.about),
      button(t.recovery.make, () => ask(t.questions.recovery, this.makeWithoutProof)),
    ];
  }

  /** Whether the player has been shown a code with which to sign in again. */
  hasRecovery(/** @type {Player} */ player) {
    return Boolean(this.recovery) || needsProof(player);
  }

  get isPairing() {
    return Boolean(this.pairing) && secondsTo(this.pairing.expires_at) > 0;
  }

  pairingControls() {
    const make = async () => (this.pairing = await call("create_pairing_code"));
    return [
      button(t.pairing.make, make),
      this.isPairing && [
        h("p.code.long", h("b", this.pairing.code)),
        h("p.hint", t.pairing.how, countdown(this.pairing.expires_at)),
      ],
    ];
  }
}
