// What a control does: it runs once, shows that it is working, and tells what went wrong.

import { onProblem } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { closeDialog, isShowing, openDialog, tell, working } from "./page.js";

/** @param {ProblemBody} problem is worded from its code. Its `detail` is for programmers. */
export function explain({ code, errors, seconds, cause, mayBeDone }) {
  if (mayBeDone) return t.mayBeDone;
  if (errors?.name) return t.problems.name_refused;
  if (errors?.starts_at) return t.tournaments.badStart;
  if (code === "rate_limited") {
    const why = Object.hasOwn(t.limits, cause) ? t.limits[cause] : t.problems.rate_limited;
    return seconds > 60 ? `${why} ${t.tryAgainIn(Math.ceil(seconds / 60))}` : why;
  }
  return Object.hasOwn(t.problems, code) ? t.problems[code] : t.problems.unknown;
}

/** For `catch`: tells the user of a problem. */
export const complain = onProblem((problem) => tell(() => explain(problem)));

/** Wraps `work` as an event handler, which does nothing while its control is still working. */
const action = (work) => async (event) => {
  event.preventDefault();
  const control = event.submitter ?? event.currentTarget;
  if (control.hasAttribute("aria-busy")) return;
  const result = work(event);
  if (result instanceof Promise) await working(result, control).catch(complain);
};

/** Its label is its key, so a button that means something else is never the same element. */
export function button(label, work, options = {}) {
  const { look = "", ...props } = options;
  return h(`button${look}`, { type: "button", key: label, onclick: action(work), ...props }, label);
}

export const link = (label, path, look = "") =>
  h(`a.button${look}`, { key: path, href: `#${path}` }, label);

/** Asks before doing what cannot be undone. */
export function ask({ title, text, yes }, work, look = ".danger") {
  const confirm = async () => {
    await work();
    if (isShowing(question)) closeDialog();
  };
  const question = () => ({
    title,
    body: h(
      "div.stack",
      h("p", text),
      h("div.choices", button(t.notNow, closeDialog), button(yes, confirm, { look })),
    ),
  });
  openDialog(question);
}

/** A form that gives its `FormData` to `work`. */
export function form(look, work, ...children) {
  const onsubmit = action(({ target }) => work(new FormData(target)));
  return h(`form${look}`, { onsubmit }, children);
}

/** Copies a link or a code. Without HTTPS there is no clipboard, so it is shown instead. */
export async function copy(text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (isCopied) return tell(() => t.copied);
  const field = { readonly: true, value: text, "aria-label": t.copyThis };
  openDialog(() => ({ title: t.copyThis, body: h("input", field) }));
}
