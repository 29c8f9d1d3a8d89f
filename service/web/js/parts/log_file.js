// Opens a log file as a replay, or tells why it could not.

import { button, explain } from "../actions.js";
import { call, onProblem, Problem } from "../api.js";
import { h } from "../dom.js";
import { language, t } from "../language.js";
import { go, openDialog, working } from "../page.js";
import { withAccount } from "./sign_in.js";

const MAX_LOG_BYTES = 4 * 1024 * 1024;

export function logPicker() {
  const onchange = ({ target }) => {
    if (target.files.length) openLog(target.files[0]);
    target.value = "";
  };
  return h(
    "label.drop",
    h("input.unseen", { type: "file", onchange }),
    h("b", t.openLog),
    h("small", t.dropLog),
  );
}

export const openLog = (file) => withAccount(() => check(file));

function check(file) {
  const tellWhy = (/** @type {Problem} */ problem) =>
    openDialog(() => (problem.code === "invalid_log" ? refusal(problem) : failure(problem, file)));
  return working(upload(file)).catch(onProblem(tellWhy));
}

async function upload(file) {
  if (file.size > MAX_LOG_BYTES) throw new Problem({ code: "too_large" });
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem({ code: "unreadable" });
  });
  go(`/replay/${(await call("import_log", {}, new Blob([bytes]))).game.id}`);
}

const refusal = (/** @type {ProblemBody} */ problem) => ({
  title: t.logRefused,
  body: [
    h("p", t.logFaults[problem.cause] ?? "", " ", t.faultOnLine(problem.line ?? 1)),
    h(
      "details",
      { open: language === "en" },
      h("summary", t.serversReason),
      h("p.fault", { lang: "en" }, problem.detail),
    ),
  ],
});

const failure = (/** @type {ProblemBody} */ problem, file) => ({
  title: t.logNotChecked,
  body: h(
    "div.stack",
    h("p", explain(problem)),
    !["too_large", "unreadable"].includes(problem.code) && button(t.tryAgain, () => openLog(file)),
  ),
});
