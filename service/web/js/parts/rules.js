import { h } from "../dom.js";
import { t } from "../language.js";
import { houseRulesLine } from "./house_rules.js";

/** The rules of the current variant, with the other two collapsed below them. */
export function rules(name = "pyrstotahti", /** @type {View} */ view = null) {
  const rule = ([term, text]) => h("div", h("dt", t.terms[term]), " ", h("dd", text));
  const list = (name) => h("dl.rules", Object.entries(t.variants[name].rules).map(rule));
  const folded = (name) => h("details", h("summary", t.variants[name].name), list(name));
  const others = Object.keys(t.variants).filter((other) => other !== name);
  return {
    title: t.variants[name].name,
    body: [view && houseRulesLine(view.settings), list(name), others.map(folded)],
  };
}
