// Numbers as they are shown.

const MISSING = "–";

/**
 * @param {number | null} value
 * @param {number} digits
 */
export function fixed(value, digits) {
  return value === null ? MISSING : value.toFixed(digits);
}

/**
 * @param {number | null} value
 * @param {number} digits
 */
export function signed(value, digits) {
  if (value === null) return MISSING;
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value > 0 ? "+" : "−") + size;
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} digits
 */
export function percent(share, digits = 0) {
  return `${(share * 100).toFixed(digits)}%`;
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/**
 * @param {[number, number]} ends
 * @param {number} digits
 */
export function span(ends, digits) {
  const [low, high] = ends.map((end) => end.toFixed(digits));
  return low === high ? low : `${low}–${high}`;
}
