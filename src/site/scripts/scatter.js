// A plot with one dot for each player, a trend line, and as many names as fit.

import { address } from "./address.js";
import { axes, chart, padded } from "./chart.js";
import { svg } from "./dom.js";
import { extent, fitLine } from "./statistics.js";

/**
 * @typedef {object} Dot
 * @property {string} player
 * @property {number} x
 * @property {number} y
 * @property {[number, number] | null} interval
 * @property {"up" | "down" | "plain"} tone
 * @property {string} detail
 */

const MOST_NAMES = 36;
const MOST_ERROR_BARS = 60;

/**
 * Names beside the first dots, leaving out any that would cover a dot or another name.
 * @param {{player: string, x: number, y: number}[]} places In pixels, the most notable first.
 * @param {number} width
 */
function nameLabels(places, width) {
  const taken = places.map(({ x, y }) => ({ left: x - 5, right: x + 5, y, reach: 10 }));
  return places.slice(0, Math.min(MOST_NAMES, width / 24)).map(({ player, x, y }) => {
    const length = [...player].reduce((sum, letter) => sum + (letter > "\u2e80" ? 12 : 6.2), 0);
    const spots = [
      [x + 8, y],
      [x - 8 - length, y],
      [x - length / 2, y - 14],
      [x - length / 2, y + 14],
    ];
    const isFree = (/** @type {number[]} */ [left, middle]) =>
      left > 44 &&
      left + length < width &&
      taken.every((box) => box.right < left || left + length < box.left || Math.abs(box.y - middle) > box.reach);
    const spot = spots.find(isFree);
    if (!spot) return null;
    taken.push({ left: spot[0] - 6, right: spot[0] + length + 6, y: spot[1], reach: 13 });
    return svg("text", { class: "dot-name", x: spot[0], y: spot[1] + 4 }, player);
  });
}

/**
 * @param {Dot[]} dots The most notable first.
 * @param {string} titleAcross
 * @param {string} titleUp
 */
export function scatter(dots, titleAcross, titleUp) {
  const withBars = dots.length <= MOST_ERROR_BARS;
  const across = { range: padded(extent(dots.map((dot) => dot.x)), 0.02), title: titleAcross };
  const up = {
    range: padded(extent(dots.flatMap((dot) => [dot.y, ...((withBars && dot.interval) || [])])), 0.02),
    title: titleUp,
  };
  const trend = fitLine(dots);
  const [first, last] = extent(dots.map((dot) => dot.x));

  return chart(
    `${titleUp} / ${titleAcross}`,
    (width) => Math.min(480, Math.max(340, width * 0.6)),
    (width, height) => {
      const { x, y, grid } = axes(width, height, across, up);
      const marks = dots.map((dot) =>
        svg(
          "a",
          { class: `dot ${dot.tone}`, href: address("player", dot.player) },
          svg("title", {}, `${dot.player}\n${dot.detail}`),
          withBars &&
            dot.interval &&
            svg("line", { x1: x(dot.x), x2: x(dot.x), y1: y(dot.interval[0]), y2: y(dot.interval[1]) }),
          svg("circle", { cx: x(dot.x), cy: y(dot.y), r: dots.length > 500 ? 2.5 : 5 }),
        ),
      );
      const places = dots.map((dot) => ({ player: dot.player, x: x(dot.x), y: y(dot.y) }));
      return [
        grid,
        trend &&
          svg("line", { class: "reference", x1: x(first), x2: x(last), y1: y(trend(first)), y2: y(trend(last)) }),
        ...marks.reverse(),
        ...nameLabels(places, width),
      ];
    },
  );
}
