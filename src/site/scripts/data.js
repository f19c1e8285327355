// Loads the site's data files. They are scripts, as a page opened from disk may not fetch.

/** @import {Game, GamePack, Outing, Person, Phase, QualityRow, RatingRow, Site} from "./types.js" */
/** @import {Samples, Spellings, Style, StyleRow} from "./types.js" */
import { embedded, html } from "./dom.js";
import { unpack } from "./unpack.js";

/** @typedef {"people" | "careers" | "strata" | "histories" | "dates" | "games"} Shelf */
/** @typedef {[firstKey: string, lastKey: string, file: string]} PackEntry */

/** @type {Site} */
export const site = embedded("data");

/** @type {Phase[]} */
export const PHASES = ["overall", "opening", "middlegame", "endgame"];
/** @type {Style[]} */
export const STYLES = ["excitement", "volatility"];

/** @type {Map<string, Promise<any>>} */
const loads = new Map();
/** @type {WeakMap<object, unknown>} */
const deliveries = new WeakMap();

Object.assign(window, {
  xqrankData: (/** @type {unknown} */ data) => deliveries.set(document.currentScript ?? document, data),
});

/**
 * @param {string} file
 * @returns {Promise<any>}
 */
function load(file) {
  const loading =
    loads.get(file) ??
    new Promise((resolve, reject) => {
      const settle = () => {
        script.remove();
        if (deliveries.has(script)) return resolve(deliveries.get(script));
        loads.delete(file);
        reject(new Error(`cannot load ${file}`));
      };
      const script = html("script", { src: file, load: settle, error: settle });
      document.head.append(script);
    });
  loads.set(file, loading);
  return loading;
}

/**
 * Whether `a` sorts at or before `b` by code point, as keys are sorted. The `<` operator compares UTF-16 units.
 * @param {string} a
 * @param {string} b
 */
function inOrder(a, b) {
  const [left, right] = [a, b].map((key) => Array.from(key, (letter) => letter.codePointAt(0) ?? 0));
  const differs = left.findIndex((point, index) => point !== right[index]);
  return differs < 0 || left[differs] < right[differs];
}

/**
 * The packs of a shelf that may hold `key`, or all of them.
 * @param {Shelf} shelf
 * @param {string} [key]
 */
async function packs(shelf, key) {
  /** @type {Record<Shelf, PackEntry[]>} */
  const shelves = await load(site.files.shelves);
  const holding = shelves[shelf].filter(
    ([first, last]) => key === undefined || (inOrder(first, key) && inOrder(key, last)),
  );
  return Promise.all(holding.map(([, , file]) => load(file)));
}

/**
 * The values that a shelf has under `key`, or under any key.
 * @param {Shelf} shelf
 * @param {string} [key]
 * @returns {Promise<any[]>}
 */
async function lookUp(shelf, key) {
  /** @type {[string, unknown[]][]} */
  const groups = (await packs(shelf, key)).flat();
  return groups.flatMap(([groupKey, values]) => (key === undefined || groupKey === key ? values : []));
}

/** @type {(phase: Phase) => Promise<QualityRow[]>} */
export const loadQuality = (phase) => load(site.files[phase]);
/** @type {(style: Style) => Promise<StyleRow[]>} */
export const loadStyle = (style) => load(site.files[style]);
/** @type {() => Promise<RatingRow[]>} */
export const loadRatings = () => load(site.files.ratings);
/** @type {() => Promise<Spellings>} */
export const loadSpellings = () => load(site.files.spellings);
/** @type {() => Promise<Person[]>} */
export const loadPeople = () => lookUp("people");
/** @type {(name: string) => Promise<Person | undefined>} */
export const loadPerson = async (name) => (await lookUp("people", name))[0];
/** @type {(name: string) => Promise<Outing[]>} */
export const loadCareer = (name) => lookUp("careers", name);
/** @type {(name: string) => Promise<Samples | undefined>} */
export const loadSamples = async (name) => (await lookUp("strata", name))[0];
/** @type {(name: string) => Promise<[month: string, rating: number][]>} */
export const loadHistory = async (name) => (await lookUp("histories", name)).flat();

/**
 * @param {string} wantedId A game's id, or one that it had before a merge.
 * @returns {Promise<Game | undefined>}
 */
export async function loadGame(wantedId) {
  /** @type {(string | undefined)[]} */
  const [key] = await lookUp("dates", wantedId);
  if (key === undefined) return undefined;
  /** @type {GamePack[]} */
  const [pack] = await packs("games", key);
  const packed = pack.games.find((game) => `${game.date} ${game.id}` === key);
  return packed && unpack(packed, pack.words);
}
