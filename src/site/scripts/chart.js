// What all charts share: scales, axes, and drawing at the width that the page gives them.

/** @import {Child} from "./dom.js" */
import { fill, html, svg } from "./dom.js";

/** @typedef {[number, number]} Range */
/** @typedef {(value: number) => number} Scale */

/**
 * @param {Range} domain
 * @param {Range} range
 * @returns {Scale}
 */
export function scale([low, high], [start, end]) {
  return (value) => start + (end - start) * (high > low ? (value - low) / (high - low) : 0.5);
}

/**
 * A scale to per cent.
 * @param {Range} domain
 */
export function shareOf(domain) {
  return scale(domain, [0, 100]);
}

/**
 * A range with some air at both ends.
 * @param {Range} range
 * @param {number} least The smallest margin.
 * @returns {Range}
 */
export function padded([low, high], least) {
  const margin = Math.max((high - low) * 0.07, least);
  return [low - margin, high + margin];
}

/**
 * About `count` round values in a range, with their labels.
 * @param {Range} range
 * @param {number} count
 * @param {number} finest The smallest step.
 * @returns {[number, string][]}
 */
export function ticks([low, high], count, finest = 0) {
  const rough = Math.max((high - low) / count, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
  return values.map((value) => [value, value.toFixed(digits)]);
}

/**
 * A picture that is redrawn whenever its width changes, so that its text keeps its size on a phone.
 * @param {string} label
 * @param {(width: number) => number} heightAt
 * @param {(width: number, height: number) => Child[]} draw
 */
export function chart(label, heightAt, draw) {
  const picture = svg("svg", { role: "img", "aria-label": label, width: "100%", height: heightAt(600) });
  const holder = html("div", { class: "chart" }, picture);
  let drawnAt = 0;
  const redraw = () => {
    const width = holder.clientWidth;
    if (!width || width === drawnAt) return;
    drawnAt = width;
    picture.setAttribute("height", String(heightAt(width)));
    fill(picture, draw(width, heightAt(width)));
  };
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(holder);
  return holder;
}

/**
 * @typedef {object} Axis
 * @property {Range} range
 * @property {string} [title]
 * @property {(count: number) => [number, string][]} [ticks]
 */

/**
 * Grid lines and labels, and the scales into the area that they enclose.
 * @param {number} width
 * @param {number} height
 * @param {Axis} across
 * @param {Axis} up
 */
export function axes(width, height, across, up) {
  const [left, right, top, bottom] = [42, width - 12, up.title ? 28 : 10, height - (across.title ? 44 : 24)];
  const x = scale(across.range, [left, right]);
  const y = scale(up.range, [bottom, top]);
  const ticksOf = (/** @type {Axis} */ axis, /** @type {number} */ count) =>
    axis.ticks?.(count) ?? ticks(axis.range, count);
  const grid = svg(
    "g",
    { class: "axes" },
    ticksOf(up, height / 40).flatMap(([value, label]) => [
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, label),
    ]),
    ticksOf(across, width / 70).map(([value, label]) =>
      svg("text", { x: x(value), y: bottom + 18, "text-anchor": "middle" }, label),
    ),
    svg("line", { class: "base", x1: left, x2: right, y1: bottom, y2: bottom }),
    across.title && svg("text", { class: "title", x: right, y: height - 4, "text-anchor": "end" }, `${across.title} →`),
    up.title && svg("text", { class: "title", x: 0, y: 13 }, `↑ ${up.title}`),
  );
  return { x, y, grid };
}
