// A figure over time.

import { axes, chart, padded, ticks } from "./chart.js";
import { svg } from "./dom.js";
import { extent } from "./statistics.js";

/** @typedef {{year: number, value: number, radius: number, detail: string}} Moment `year` has a fraction for a month. */

/**
 * Whole years, or months when the range is too short to hold several years.
 * @param {[number, number]} range
 * @param {number} count
 * @param {boolean} monthly
 * @returns {[number, string][]}
 */
function timeTicks([first, last], count, monthly) {
  if (!monthly || last - first > 3) return ticks([first, last], count, 1);
  const step = [1, 3, 6].find((months) => months * count > (last - first) * 12) ?? 12;
  const everyMonth = ticks([first * 12, last * 12], Infinity, 1).map(([month]) => month);
  const written = (/** @type {number} */ month) =>
    `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, "0")}`;
  return everyMonth.filter((month) => month % step === 0).map((month) => [month / 12, written(month)]);
}

/**
 * @param {string} label
 * @param {Moment[]} moments In order of time.
 * @param {{monthly: boolean, margin: number, reference?: number}} options `margin` is the least room above
 *   and below the line.
 */
export function timeline(label, moments, { monthly, margin, reference }) {
  const years = padded(extent(moments.map((moment) => moment.year)), monthly ? 0.05 : 0.5);
  const values = padded(
    extent([...moments.map((moment) => moment.value), ...(reference === undefined ? [] : [reference])]),
    margin,
  );
  return chart(
    label,
    () => 230,
    (width, height) => {
      const across = { range: years, ticks: (/** @type {number} */ count) => timeTicks(years, count, monthly) };
      const { x, y, grid } = axes(width, height, across, { range: values });
      return [
        grid,
        reference !== undefined &&
          svg("line", {
            class: "reference",
            x1: x(years[0]),
            x2: x(years[1]),
            y1: y(reference),
            y2: y(reference),
          }),
        svg("polyline", {
          class: "trace",
          points: moments.map((moment) => `${x(moment.year)},${y(moment.value)}`).join(" "),
        }),
        ...moments.map(({ year, value, radius, detail }) =>
          svg("circle", { class: "moment", cx: x(year), cy: y(value), r: radius }, svg("title", {}, detail)),
        ),
      ];
    },
  );
}
