// The boxes that screens are made of.

import { link } from "../actions.js";
import { h } from "../dom.js";
import { t } from "../language.js";

export const panel = (title, ...children) => h("section.panel.stack", h("h2", title), children);

/** A screen of one column, whose first panel has its title. */
export const narrow = (title, body, ...below) =>
  h("main.narrow.stack", h("section.panel.stack", h("h1", title), body), below);

/** A whole screen that says one thing, and always has a way on. */
export const notice = (title, ...children) =>
  h("main.narrow", h("div.panel.stack", h("h1.sentence", title), children, link(t.home, "/")));

/** A line of a list, with a text, a smaller one below it, and controls at its end. */
export const row = (key, text, detail, ...controls) =>
  h("li", { key }, h("span.about", h("b", text), detail && h("small", detail)), controls);

/** `pairs` are `[term, value]`. The first stands out. */
export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );
