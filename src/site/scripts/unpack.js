// Reads the packed form of a game, which `pack.rs` writes and describes.

/** @import {Fault, Game, Judgement, Move, PackedGame, Ply, Verdict} from "./types.js" */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** @type {Fault[]} */
export const FAULTS = ["inaccuracy", "mistake", "blunder"];
/** @type {Judgement[]} */
const JUDGEMENTS = ["good", "best", "forced", ...FAULTS];

/** @param {string} text */
function readNumbers(text) {
  const numbers = [];
  let value = 0;
  let shift = 0;
  for (const letter of text) {
    const digit = DIGITS.indexOf(letter);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit < 32) {
      numbers.push(value);
      value = shift = 0;
    }
  }
  return numbers;
}

/**
 * @param {string} text
 * @returns {Move}
 */
function readMove(text) {
  const [from, to, chinese, wxf] = text.split(" ");
  return { from: Number(from), to: Number(to), chinese, wxf };
}

/**
 * @param {PackedGame} packed
 * @param {string[]} words
 * @returns {Game}
 */
export function unpack(packed, words) {
  const numbers = readNumbers(packed.numbers);
  let read = 0;
  const next = () => numbers[read++];

  /** @returns {Verdict} */
  const readVerdict = () => {
    const [expected, judged, best] = [next(), next(), next()];
    const judgement = JUDGEMENTS[judged & 7];
    return {
      expected: expected / 1000,
      loss: (judged >> 3) / 1000,
      judgement,
      fault: FAULTS.find((fault) => fault === judgement) ?? null,
      best: best ? readMove(words[best - 1]) : null,
    };
  };

  const start = words[next()];
  /** @type {Ply[]} */
  const plies = [];
  for (let turn = packed.before; read < numbers.length; turn++) {
    const move = readMove(words[next()]);
    const verdict = packed.phases.length ? readVerdict() : null;
    plies.push({ ...move, side: turn % 2 ? "black" : "red", number: (turn >> 1) + 1, verdict });
  }
  return { ...packed, start, plies };
}
