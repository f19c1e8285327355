// Summaries of lists.

/** @param {number[]} values */
export function mean(values) {
  return values.length ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

/**
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/**
 * The least-squares line, or null when all points share one x.
 * @param {{x: number, y: number}[]} points
 * @returns {((x: number) => number) | null}
 */
export function fitLine(points) {
  const middleX = mean(points.map((point) => point.x)) ?? 0;
  const middleY = mean(points.map((point) => point.y)) ?? 0;
  const spread = mean(points.map((point) => (point.x - middleX) ** 2));
  const together = mean(points.map((point) => (point.x - middleX) * (point.y - middleY))) ?? 0;
  return spread ? (x) => middleY + (together / spread) * (x - middleX) : null;
}

/**
 * Items by key, in order of first appearance. An item without a key is left out.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string | null} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (key) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups];
}
