// Labelled fields for forms.

import { complain } from "../actions.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { redraw, working } from "../page.js";
import { saveName, typedName, typeName } from "../player.js";

export const textField = (label, props) => h("label.field", label, h("input", props));

/** The name is kept as it is typed, and sent to the server when the field is left. */
export const nameField = () =>
  textField(t.yourName, {
    value: typedName(),
    maxlength: 32,
    autocomplete: "nickname",
    placeholder: t.guest,
    oninput: ({ target }) => typeName(target.value),
    onchange: () => working(saveName()).catch(complain),
  });

export const codeField = (label) =>
  h(
    "label.field",
    label,
    h("input.typed-code", {
      name: "code",
      required: true,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
  );

export const typedCode = (fields) => fields.get("code").trim();

export const tick = (label, props) =>
  h("label.tick", h("input", { type: "checkbox", ...props }), label);

/** A drop-down list. `options` are `[value, text]`, and `choose` gets the value that is picked. */
export function picker(label, options, chosen, choose) {
  const onchange = ({ target }) => (choose(options[target.selectedIndex][0]), redraw());
  const option = ([value, text]) =>
    h("option", { key: value, value, selected: value === chosen }, text);
  return h(
    "label.field",
    { key: label.dataset?.card ?? label },
    label,
    h("select", { onchange }, options.map(option)),
  );
}

export const variantOptions = (/** @type {Record<string, Variant>} */ variants) =>
  Object.keys(variants).map((name) => [name, t.variants[name].short]);

export const levelOptions = (/** @type {Variant} */ variant) =>
  variant.bot_levels.map((level) => [level, t.strengths[level]]);
