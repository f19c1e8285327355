// Red's expected score through a game, with the phases and errors marked.

/** @import {Game} from "./types.js" */
import { chart, scale } from "./chart.js";
import { svg } from "./dom.js";
import { t } from "./language.js";

const GRAPH_HEIGHT = 150;
const GRAPH_TOP = 20;
const GRAPH_MARGIN = 5;

/**
 * @param {Game} game
 * @param {(ply: number) => void} goTo
 */
export function evaluationGraph(game, goTo) {
  const after = game.plies.map((ply) => ply.verdict?.expected ?? 0.5);
  const opener = game.plies[0];
  const expected = [after[0] + (opener.verdict?.loss ?? 0) * (opener.side === "red" ? 1 : -1), ...after];
  const y = scale([0, 1], [GRAPH_HEIGHT - GRAPH_MARGIN, GRAPH_TOP]);
  const cursor = svg("line", { class: "cursor", y1: GRAPH_TOP, y2: y(0) });
  let x = scale([0, 1], [0, 0]);
  let current = 0;

  /** @param {number} ply */
  function mark(ply) {
    current = ply;
    cursor.setAttribute("transform", `translate(${x(ply)})`);
  }

  const element = chart(
    t.game.graph,
    () => GRAPH_HEIGHT,
    (width) => {
      x = scale([0, after.length], [GRAPH_MARGIN, width - GRAPH_MARGIN]);
      const outline = (/** @type {(value: number) => number} */ clamp) =>
        expected.map((value, ply) => `${x(ply)},${y(clamp(value))}`).join(" ");
      const area = (/** @type {string} */ side, /** @type {(a: number, b: number) => number} */ pick) =>
        svg("polygon", {
          class: `lead ${side}`,
          points: `${x(0)},${y(0.5)} ${outline((value) => pick(value, 0.5))} ${x(after.length)},${y(0.5)}`,
        });
      let first = 0;
      const phases = game.phases
        .filter(({ phase }) => phase !== "overall")
        .flatMap(({ phase, plies }) => {
          const [left, right] = [x(first), x((first += plies))];
          const band = svg("rect", {
            class: `phase ${phase}`,
            x: left,
            width: right - left,
            y: GRAPH_TOP,
            height: y(0) - GRAPH_TOP,
          });
          return [band, right - left > 44 && svg("text", { class: "caption", x: left + 2, y: 13 }, t.boards[phase])];
        });
      const faults = game.plies.map(
        ({ verdict }, index) =>
          verdict?.fault &&
          svg("circle", { class: `fault ${verdict.fault}`, cx: x(index + 1), cy: y(verdict.expected), r: 4 }),
      );
      mark(current);
      return [
        ...phases,
        area("red", Math.max),
        area("black", Math.min),
        svg("line", { class: "rail", x1: x(0), x2: x(after.length), y1: y(0.5), y2: y(0.5) }),
        svg("polyline", { class: "course", points: outline((value) => value) }),
        cursor,
        ...faults,
      ];
    },
  );

  const seek = (/** @type {PointerEvent} */ event) => {
    const { left, width } = element.getBoundingClientRect();
    const plyAt = scale([left + GRAPH_MARGIN, left + width - GRAPH_MARGIN], [0, after.length]);
    if (event.buttons) goTo(Math.round(plyAt(event.clientX)));
  };
  element.classList.add("evaluation");
  element.addEventListener("pointerdown", seek);
  element.addEventListener("pointermove", seek);
  return { element, mark };
}
