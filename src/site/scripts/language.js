// Chooses the language: the address's `?lang=`, then the reader's last choice, then the site's own.

/** @import {Boot, Language} from "./types.js" */
import { embedded } from "./dom.js";
import { CHINESE } from "./words-zh.js";
import { ENGLISH } from "./words-en.js";

/** @type {Boot} */
export const boot = embedded("boot");

const CHOICE = `xqrank-lang-${boot.lang}`;

function rememberedLanguage() {
  try {
    return localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}

const wanted = new URLSearchParams(location.search).get("lang") ?? rememberedLanguage();

/** @type {Language} */
export const language = wanted === "zh" || wanted === "en" ? wanted : boot.lang;

export const t = language === "zh" ? CHINESE : ENGLISH;

/** Reloads the page in the other language. */
export function switchLanguage() {
  const other = language === "zh" ? "en" : "zh";
  try {
    localStorage.setItem(CHOICE, other);
  } catch {
    // Storage is blocked, and the address alone carries the choice.
  }
  location.search = `?lang=${other}`;
}

/**
 * The word for a key that comes from data.
 * @param {Record<string, string>} words
 * @param {string} key
 */
export function word(words, key) {
  return words[key] ?? key;
}
