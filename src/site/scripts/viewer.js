// Steps through one game: the board, its controls, the move list and the graph, kept in step.

/** @import {Game, Move, Ply} from "./types.js" */
import { rememberOption } from "./address.js";
import { diagram } from "./diagram.js";
import { fill, html, svg, switcher } from "./dom.js";
import { evaluationGraph } from "./evaluation.js";
import { percent } from "./format.js";
import { t } from "./language.js";
import { groupBy } from "./statistics.js";

const FAULT_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  error: "M12 4l9 16H3zM12 10v4M12 17v.1",
  flip: "M8 20V4L4 8M16 4v16l4-4",
};
const SWIPE_PIXELS = 30;

/**
 * @param {Game} game
 * @param {number} count
 */
function pointsAfter(game, count) {
  const points = [...game.start];
  for (const { from, to } of game.plies.slice(0, count)) [points[to], points[from]] = [points[from], "."];
  return points;
}

/**
 * @param {Ply | undefined} ply
 * @param {(move: Move) => string} write
 */
function commentary(ply, write) {
  if (!ply) return [html("p", {}, html("b", {}, t.game.start)), html("p", { class: "note" }, t.game.keys)];
  const { verdict } = ply;
  const move = html("b", { class: ply.side }, `${ply.number}${ply.side === "red" ? "." : "…"} ${write(ply)}`);
  const better =
    verdict?.best && html("span", { class: "suggestion" }, t.game.better, " ", html("b", {}, write(verdict.best)));
  const figures = verdict && [
    t.game.expected(percent(verdict.expected)),
    verdict.loss > 0 && t.game.loss(percent(verdict.loss, 1)),
  ];
  return [
    html(
      "p",
      {},
      move,
      verdict && html("span", { class: `tag ${verdict.judgement}` }, t.judgements[verdict.judgement]),
      better,
    ),
    html("p", { class: "note" }, figures?.filter(Boolean).join(" · ")),
  ];
}

/**
 * A swipe to the left or a tap on the right half is a step forwards, and the reverse a step back.
 * @param {SVGElement} board
 * @param {(plies: number) => void} step
 */
function stepByTouch(board, step) {
  let pressedAt = 0;
  board.addEventListener("pointerdown", (event) => (pressedAt = event.clientX));
  board.addEventListener("pointerup", (event) => {
    if (event.button) return;
    const { left, width } = board.getBoundingClientRect();
    const swipe = pressedAt - event.clientX;
    step(Math.sign(Math.abs(swipe) > SWIPE_PIXELS ? swipe : event.clientX - left - width / 2));
  });
}

/**
 * @param {Game} game
 * @param {URLSearchParams} options
 */
export function viewer(game, options) {
  const within = (/** @type {number} */ ply) => Math.max(0, Math.min(game.plies.length, Math.trunc(ply) || 0));
  let current = within(Number(options.get("ply")));
  let flipped = options.has("flip");
  /** @type {"chinese" | "wxf"} */
  let notation = "chinese";
  const write = (/** @type {Move} */ move) => move[notation];

  const board = diagram(t.game.board);
  const graph = game.phases.length && game.plies.length ? evaluationGraph(game, goTo) : null;
  const comment = html("div", { class: "comment", "aria-live": "polite" });
  const buttons = game.plies.map((ply, index) =>
    html("button", { class: `${ply.side} ${ply.verdict?.fault ?? ""}`, click: () => goTo(index + 1) }),
  );
  const rounds = groupBy([...game.plies.keys()], (index) => String(game.plies[index].number));
  const list = html(
    "ol",
    { class: "moves" },
    rounds.map(([number, indices]) =>
      html(
        "li",
        {},
        html("span", {}, number),
        indices.map((index) => buttons[index]),
      ),
    ),
  );

  function draw() {
    const ply = current ? game.plies[current - 1] : undefined;
    const verdict = ply?.verdict;
    board.show({
      points: pointsAfter(game, current),
      flipped,
      played: ply ?? null,
      tone: verdict?.fault ?? null,
      better: verdict?.best ?? null,
    });
    graph?.mark(current);
    fill(comment, commentary(ply, write));
    buttons.forEach((button, index) => button.setAttribute("aria-current", String(index + 1 === current)));
    // Scrolling the list by hand leaves the page itself where it is.
    list.scrollTop = (buttons[current - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /** @param {number} ply */
  function goTo(ply) {
    current = within(ply);
    rememberOption("ply", current ? String(current) : "");
    draw();
  }

  const errors = game.plies.flatMap((ply, index) => (ply.verdict?.fault ? [index + 1] : []));
  /** @type {Record<keyof typeof ICONS, [key: string, act: () => void]>} */
  const actions = {
    first: ["Home", () => goTo(0)],
    previous: ["ArrowLeft", () => goTo(current - 1)],
    next: ["ArrowRight", () => goTo(current + 1)],
    last: ["End", () => goTo(game.plies.length)],
    error: ["e", () => goTo(errors.find((ply) => ply > current) ?? errors[0] ?? current)],
    flip: [
      "f",
      () => {
        flipped = !flipped;
        rememberOption("flip", flipped ? "1" : "");
        draw();
      },
    ],
  };
  const controls = /** @type {(keyof typeof ICONS)[]} */ (Object.keys(ICONS)).map((name) => {
    const label = t.game.controls[name];
    const attributes = {
      name,
      title: label,
      "aria-label": label,
      disabled: name === "error" && !errors.length,
      click: actions[name][1],
    };
    return html("button", attributes, svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] })));
  });
  stepByTouch(board.element, (plies) => goTo(current + plies));

  const notations = switcher(
    [
      ["chinese", t.game.chinese],
      ["wxf", "WXF"],
    ],
    (chosen) => {
      notation = chosen;
      game.plies.forEach((ply, index) =>
        fill(buttons[index], write(ply), ply.verdict?.fault && html("b", {}, FAULT_MARKS[ply.verdict.fault])),
      );
      draw();
    },
  );
  new ResizeObserver(draw).observe(list);

  return {
    stage: html("div", { class: "stage" }, board.element, html("div", { class: "controls" }, controls)),
    comment,
    graph: graph?.element,
    notations,
    list,
    /** @param {KeyboardEvent} event */
    onKey(event) {
      const action = Object.values(actions).find(([key]) => key === event.key);
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action[1]();
    },
  };
}
