// The account: its name, the ways to sign in to it, its devices and its blocks.

import { ask, button, form, link } from "../actions.js";
import { call, ignoring, poll } from "../api.js";
import { canPush, installation, isPushOn, turnPushOff, turnPushOn } from "../device.js";
import { h } from "../dom.js";
import { dateAndTime, t } from "../language.js";
import { redraw, tell } from "../page.js";
import { Codes } from "../parts/codes.js";
import { nameField } from "../parts/fields.js";
import { who } from "../parts/names.js";
import { narrow, panel, row } from "../parts/panels.js";
import { blockButton, loadBlocks } from "../parts/safety.js";
import { signInPanel } from "../parts/sign_in.js";
import { loadSupport, offersPush } from "../parts/support.js";
import { ensurePlayer, loadPlayer } from "../player.js";
import { announceAccountChange, endSession } from "../session.js";

const PAIRING_POLL_MS = 2000;

export async function accountScreen(signal) {
  const account = new Account(signal);
  await Promise.all([account.load(), loadSupport()]);
  // A device that pairs shows up in the list by itself.
  poll(signal, PAIRING_POLL_MS, async () => account.codes.isPairing && account.loadDevices());
  addEventListener("lostanswer", () => account.load().then(redraw, ignoring()), { signal });
  return account;
}

class Account {
  /** @type {Player} */ player;
  /** @type {Schemas["Token"][]} */ devices = [];
  /** @type {Map<string, Person>} */ blocks = new Map();

  constructor(signal) {
    this.codes = new Codes(signal);
  }

  load = async () => {
    const player = await loadPlayer();
    if (player) [this.blocks] = await Promise.all([loadBlocks(), this.loadDevices()]);
    this.player = player;
  };

  async loadDevices() {
    const { tokens } = await call("list_tokens");
    if (tokens.length > this.devices.length) this.codes.pairing = null; // it has been used
    this.devices = tokens;
    redraw();
  }

  draw() {
    const { player } = this;
    const save = async () => {
      await ensurePlayer();
      await this.load();
      tell(() => t.account.nameSaved);
    };
    const body = [
      !player && h("p.hint", t.account.none),
      form(".inline", save, nameField(), h("button", player ? t.save : t.account.make)),
      player && link(t.account.myProfile, `/player/${player.id}`),
    ];
    return narrow(
      t.account.title,
      body,
      player && panel(t.recovery.title, this.codes.recoveryControls(player)),
      player && [thisDevicePanel(), this.devicesPanel(), this.blocksPanel()],
      signInPanel(),
      link(t.deletion.title, "/delete-account", ".quiet"),
    );
  }

  devicesPanel() {
    const line = (/** @type {Schemas["Token"]} */ device) => {
      const name = device.by_operator ? t.devices.byOperator : (device.label ?? t.devices.unnamed);
      const signOut = async () => {
        await call("revoke_token", { token_id: device.id });
        if (!device.current) return this.load();
        endSession();
        announceAccountChange();
        tell(() => t.problems.unauthenticated);
      };
      const question = device.current
        ? t.questions.signOutHere
        : t.questions.signOut(h("bdi", name));
      const isOnlyWayIn = this.devices.length === 1 && !this.codes.hasRecovery(this.player);
      const work = () => (isOnlyWayIn ? tell(() => t.problems.last_token) : ask(question, signOut));
      return row(
        device.id,
        h("bdi", name),
        device.current ? t.devices.current : dateAndTime(device.created_at),
        button(t.devices.signOut, work),
      );
    };
    return panel(
      t.devices.title,
      h("ul.rows.devices", this.devices.map(line)),
      this.codes.pairingControls(),
    );
  }

  blocksPanel() {
    const people = [...this.blocks.values()];
    const line = (/** @type {Person} */ person) => {
      const name = () => who(person, people);
      return row(person.id, name(), null, blockButton(person, name, this.blocks));
    };
    return panel(
      t.safety.blocks,
      people.length ? h("ul.rows", people.map(line)) : h("p.hint", t.safety.noBlocks),
    );
  }
}

function thisDevicePanel() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const pushSwitch = () =>
    isPushOn() ? button(t.device.pushOff, turnPushOff) : button(t.device.pushOn, turnPushOn);
  return panel(
    t.device.title,
    offersPush() && canPush() && [h("p.hint", t.device.aboutPush), pushSwitch()],
    installation
      ? button(t.device.install, () => installation.prompt())
      : h("p.hint", isInstalled ? t.device.installed : t.device.howToInstall),
  );
}
