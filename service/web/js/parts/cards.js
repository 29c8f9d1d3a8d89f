// Cards and chips. A suit always shows as a shape, and is named for a screen reader.

import { h, icon } from "../dom.js";
import { t, whole } from "../language.js";

export const rankText = (rank) => (rank === "T" ? "10" : rank);
const spoken = (card) => t.card(t.ranks[card[0]] ?? rankText(card[0]), t.suits[card[1]]);

/** @param {Variant} [variant] @param {object} [options] */
export function card(code, variant, options = {}) {
  const { tag = "span", ...props } = options;
  const comet = variant?.comets.includes(code);
  return h(
    `${tag}.card`,
    {
      key: code,
      role: tag === "span" && "img",
      "aria-label": comet ? `${spoken(code)}, ${t.comet}` : spoken(code),
      "data-card": code,
      ...props,
      is: { red: "DH".includes(code[1]), comet, ...props.is },
    },
    h("span.corner", h("b", rankText(code[0])), icon(code[1])),
    h("span.pip", icon(comet ? "comet" : code[1])),
  );
}

/** A small card that fits in a line of text. */
export const tag = (code, /** @type {Variant} */ variant = null) =>
  card(code, variant, { is: { small: true } });

export function tags(codes, /** @type {Variant} */ variant) {
  const cards = sorted(codes, variant).map((code) => tag(code, variant));
  return h("span.tags", cards);
}

/** Sorts by suit, or by rank in the variants with no pots, which ignore suits. */
export function sorted(codes, /** @type {Variant} */ variant) {
  const byRank = (code) => (variant.comets.includes(code) ? 99 : variant.ranks.indexOf(code[0]));
  const place = hasStar(variant) ? (code) => variant.pack.indexOf(code) : byRank;
  return [...codes].sort((one, other) => place(one) - place(other));
}

export const hasStar = (/** @type {Variant} */ variant) => Object.keys(variant.stakes).length > 0;

export const chips = (count) =>
  h("span.chips", { role: "img", "aria-label": t.chips(count) }, h("i.chip"), whole(count));
