// The page's texts, in the language that the user chose or else the browser's.

import { recall, remember } from "./storage.js";
import en from "./words/en.js";
import fi from "./words/fi.js";

/** @type {Record<string, Words>} */
const WORDS = { en, fi };
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in WORDS);

export let language = recall("language") || preferred || "en";
export let t = WORDS[language];

export function switchLanguage() {
  language = language === "en" ? "fi" : "en";
  t = WORDS[language];
  remember("language", language);
}

/** @param {(words: Words) => string} pick */
export const inEveryLanguage = (pick) => Object.values(WORDS).map(pick);

export function decimal(number, signDisplay) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return number.toLocaleString(language, { ...digits, signDisplay }).replace("-", "−");
}

export const whole = (number) => number.toLocaleString(language).replace("-", "−");

export const signed = (number) => (number > 0 ? "+" : "") + whole(number || 0);

export const dateAndTime = (time) =>
  new Date(time).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" });
