// The operator's desk: reports, and players by name. The key is kept only while this is shown.

import { button, complain, form } from "../actions.js";
import { callAs, onProblem, Problem } from "../api.js";
import { h } from "../dom.js";
import { dateAndTime, t } from "../language.js";
import { working } from "../page.js";
import { picker, textField } from "../parts/fields.js";
import { openAccount } from "../parts/moderation.js";
import { idMark } from "../parts/names.js";
import { narrow, panel, row } from "../parts/panels.js";

export const supportScreen = async () => new Desk();

class Desk {
  key = "";
  status = "open";
  /** @type {Schemas["ReportList"]} */ page;
  /** @type {Schemas["PlayerAccount"][]} */ found;

  async load(cursor = "") {
    const query = { status: [this.status], cursor };
    this.page = await callAs(this.key, "operator_list_reports", query);
  }

  enter = (fields) => {
    this.key = fields.get("key").trim();
    const wrong = () => Promise.reject(new Problem({ code: "wrong_key" }));
    return /^[!-~]+$/.test(this.key)
      ? this.load().catch(onProblem(wrong, "unauthenticated"))
      : wrong();
  };

  search = async (fields) => {
    const query = { name: fields.get("name").trim() };
    this.found = (await callAs(this.key, "operator_find_players", query)).players;
  };

  draw() {
    if (!this.page) {
      const key = textField(t.desk.key, { name: "key", type: "password", required: true });
      const fields = [key, h("button.primary", t.signIn.title)];
      return narrow(t.desk.title, form(".stack", this.enter, fields));
    }
    const { reports, next } = this.page;
    const choose = (status) => ((this.status = status), working(this.load()).catch(complain));
    const name = textField(t.desk.findByName, { name: "name", maxlength: 64 });
    const line = (/** @type {Schemas["PlayerAccount"]} */ it) =>
      row(
        it.id,
        h("bdi", it.name),
        idMark(it),
        button(t.desk.manage, () => openAccount(this.key, it.id)),
      );
    return narrow(
      t.desk.title,
      [
        form(".inline", this.search, name, h("button", t.desk.find)),
        this.found &&
          (this.found.length ? h("ul.rows", this.found.map(line)) : h("p", t.desk.nobody)),
      ],
      panel(
        t.desk.reports,
        picker(t.desk.show, Object.entries(t.desk.statuses), this.status, choose),
        reports.length ? reports.map(this.report) : h("p.hint", t.desk.noReports),
        next && button(t.leaderboard.more, () => this.load(next)),
      ),
    );
  }

  report = (/** @type {Schemas["Report"]} */ report) => {
    const { id, reason, reported_name, created_at, text, note, game_id, player_id } = report;
    const isOpen = report.status === "open";
    const decide = async (fields) => {
      const change = { status: isOpen ? "closed" : "open", note: fields.get("note") };
      await callAs(this.key, "operator_update_report", { report_id: id }, change);
      await this.load();
    };
    const game = { href: `#/replay/${game_id}`, target: "_blank" };
    return h(
      "section.report.stack",
      { key: id },
      h("h3", h("bdi", reported_name ?? t.player), ` · ${t.safety.reasons[reason] ?? reason}`),
      h("small", dateAndTime(created_at)),
      text && h("p.fault", h("bdi", text)),
      h(
        "div.choices",
        button(t.desk.manage, () => openAccount(this.key, player_id)),
        game_id && h("a.button", game, t.replay),
      ),
      form(
        ".inline",
        decide,
        textField(t.desk.note, { name: "note", value: note, maxlength: 2000 }),
        h("button", isOpen ? t.desk.close : t.desk.reopen),
      ),
    );
  };
}
