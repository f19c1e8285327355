// Matches names in simplified or traditional characters, in pinyin, or by pinyin initials.

/** @import {Spellings} from "./types.js" */

/**
 * Drops case, width, tone marks, spaces and punctuation, and writes traditional characters as simplified ones.
 * @param {string} text
 * @param {Spellings} spellings
 */
function searchLetters(text, spellings) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("đ", "d")
    .replace(/[^\p{L}\p{N}]/gu, "");
  return Array.from(bare, (letter) => spellings.folds[letter] ?? letter);
}

/**
 * Whether `query` spells `name` from the letter at `index`. Each letter may be typed as itself, as a reading or as a
 * reading's initial, and the last reading may be unfinished.
 * @param {string[]} name
 * @param {number} index
 * @param {string} query
 * @param {Spellings} spellings
 * @returns {boolean}
 */
function spells(name, index, query, spellings) {
  if (!query) return true;
  if (index === name.length) return false;
  const readings = spellings.readings[name[index]] ?? [];
  if (readings.some((reading) => reading.startsWith(query))) return true;
  const forms = new Set([name[index], ...readings, ...readings.map((reading) => reading[0])]);
  return [...forms].some(
    (form) => query.startsWith(form) && spells(name, index + 1, query.slice(form.length), spellings),
  );
}

/**
 * @param {string} typed
 * @param {Spellings} spellings
 * @returns {(name: string) => boolean}
 */
export function nameMatcher(typed, spellings) {
  const parts = typed.trim().split(/[\s,]+/);
  // "Qin Lu" is 吕钦 with the family name last.
  const orders = parts.length > 1 ? [parts, [...parts.slice(-1), ...parts.slice(0, -1)]] : [parts];
  const queries = orders.map((order) => searchLetters(order.join(""), spellings).join("")).filter(Boolean);
  return (name) => {
    const letters = searchLetters(name, spellings);
    const spelt = (/** @type {string} */ query) => letters.some((_, index) => spells(letters, index, query, spellings));
    return name.includes(typed) || queries.some(spelt);
  };
}
