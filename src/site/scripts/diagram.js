// The board and its pieces. Points count along the ranks from Red's left corner, nine to a rank.

/** @import {Move} from "./types.js" */
import { fill, svg } from "./dom.js";

/** @type {Record<string, string>} */
const GLYPHS = {
  ...{ K: "帥", A: "仕", B: "相", N: "馬", R: "車", C: "炮", P: "兵" },
  ...{ k: "將", a: "士", b: "象", n: "馬", r: "車", c: "砲", p: "卒" },
};
const FILE_LABELS = { red: "九八七六五四三二一", black: "123456789" };
const STEP = 100;

/** The lines, which look the same from both sides. */
function boardLines() {
  const ranks = Array.from({ length: 10 }, (_, rank) => `M0 ${rank * STEP}h800`);
  const files = Array.from({ length: 9 }, (_, file) =>
    file % 8 ? `M${file * STEP} 0v400m0 100v400` : `M${file * STEP} 0v900`,
  );
  const palaces = "M300 0l200 200m0-200l-200 200M300 700l200 200m0-200l-200 200";
  const posts = [200, 700].flatMap((y) => [100, 700].map((x) => [x, y]));
  posts.push(...[300, 600].flatMap((y) => [0, 200, 400, 600, 800].map((x) => [x, y])));
  const corners = posts.flatMap(([x, y]) =>
    [-1, 1]
      .filter((dx) => x + dx > 0 && x + dx < 800)
      .flatMap((dx) => [-1, 1].map((dy) => `M${x + dx * 22} ${y + dy * 8}h${-dx * 14}v${dy * 14}`)),
  );
  return [
    svg("rect", { class: "wood", x: -62, y: -88, width: 924, height: 1076, rx: 14 }),
    svg("rect", { class: "rim", x: -9, y: -9, width: 818, height: 918 }),
    svg("path", { class: "lines", d: [...ranks, ...files, palaces, ...corners].join("") }),
    svg("text", { class: "river", x: 200, y: 468 }, "楚　河"),
    svg("text", { class: "river", x: 600, y: 468 }, "漢　界"),
  ];
}

/**
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
function arrow([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M18-9H${length - 44}v-17L${length - 4} 0L${length - 44} 26v-17H18z`;
  return svg("path", { class: "better", d, transform: `translate(${x} ${y}) rotate(${turn})` });
}

/**
 * @typedef {object} Scene
 * @property {string[]} points A piece's letter, or a dot, for each point.
 * @property {boolean} flipped Whether Black is at the bottom.
 * @property {Move | null} played
 * @property {string | null} tone The class of the played move's marks.
 * @property {Move | null} better
 */

/** @param {string} label */
export function diagram(label) {
  const layer = svg("g");
  const element = svg(
    "svg",
    { class: "diagram", viewBox: "-62 -88 924 1076", role: "img", "aria-label": label, lang: "zh-Hans" },
    boardLines(),
    layer,
  );

  /** @param {Scene} scene */
  function show({ points, flipped, played, tone, better }) {
    /** @type {(point: number) => [number, number]} */
    const place = (point) => {
      const seen = flipped ? 89 - point : point;
      return [(seen % 9) * STEP, (9 - Math.floor(seen / 9)) * STEP];
    };
    const at = (/** @type {number} */ point) => `translate(${place(point).join(" ")})`;
    const labels = Object.entries(FILE_LABELS).flatMap(([side, names]) => {
      const y = (side === "red") === flipped ? -58 : 976;
      return [...names].map((name, file) => svg("text", { class: "file", x: place(file)[0], y }, name));
    });
    const pieces = points.map((letter, point) => {
      const attributes = {
        class: `piece ${letter < "a" ? "red" : "black"}`,
        transform: at(point),
        "data-point": point,
      };
      const face = () => [
        svg("circle", { class: "shade", r: 44, cy: 4 }),
        svg("circle", { class: "disc", r: 44 }),
        svg("circle", { class: "ring", r: 37 }),
      ];
      return letter !== "." && svg("g", attributes, face(), svg("text", { y: 17 }, GLYPHS[letter]));
    });
    const trail = played && [
      svg("circle", { class: `left ${tone ?? ""}`, r: 15, transform: at(played.from) }),
      svg("circle", { class: `arrived ${tone ?? ""}`, r: 48, transform: at(played.to) }),
    ];
    fill(layer, labels, pieces, trail, better && arrow(place(better.from), place(better.to)));
  }

  return { element, show };
}
