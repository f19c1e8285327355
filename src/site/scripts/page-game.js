// One game's page, on the site or standing alone.

/** @import {Game, PhaseScore, Side} from "./types.js" */
/** @import {Column} from "./table.js" */
/** @import {Page} from "./frame.js" */
import { playerLink } from "./address.js";
import { card, html } from "./dom.js";
import { fixed } from "./format.js";
import { banner } from "./frame.js";
import { t, word } from "./language.js";
import { dataTable } from "./table.js";
import { FAULTS } from "./unpack.js";
import { viewer } from "./viewer.js";

/** @param {Game} game */
function scoreTable(game) {
  /** @type {(side: Side) => Column<PhaseScore>} */
  const sideColumn = (side) => ({
    key: `of-${side}`,
    label: t.sides[side],
    cell: (phase) => [
      html("b", {}, fixed(phase[side].score, 2)),
      html("small", {}, t.game.errorCount(phase[side].errors)),
    ],
  });
  /** @type {Column<PhaseScore>[]} */
  const columns = [
    { key: "stretch", label: "", text: true, cell: ({ phase }) => t.boards[phase] },
    sideColumn("red"),
    sideColumn("black"),
    { key: "excitement", label: t.columns.excitement[0], cell: ({ excitement }) => fixed(excitement, 0) },
    { key: "length", label: t.game.plies, cell: ({ plies }) => plies },
  ];
  return dataTable(columns, game.phases);
}

/**
 * @param {Game} game
 * @param {URLSearchParams} options
 * @returns {Page}
 */
export function gamePage(game, options) {
  const nameOf = (/** @type {Side} */ side) => game[side].name || t.sides[side];
  const seat = (/** @type {Side} */ side) =>
    html(
      "span",
      { class: "seat" },
      html("i", { class: `side ${side}`, title: t.sides[side] }),
      game[side].known ? playerLink(game[side].name) : nameOf(side),
    );
  const outcome = html("span", { class: "outcome" }, word(t.outcomes, game.result));
  const facts = [game.date, game.event, game.opening && word(t.openings, game.opening)].filter(Boolean).join(" · ");
  const overall = game.phases.find(({ phase }) => phase === "overall");
  /** @type {[string, string][]} */
  const figures = /** @type {Side[]} */ (overall ? ["red", "black"] : []).map((side) => [
    fixed(overall?.[side].score ?? null, 2),
    t.game.scoreOf[side],
  ]);

  const { stage, comment, graph, notations, list, onKey } = viewer(game, options);
  const legend = FAULTS.map((fault) => html("span", { class: fault }, t.judgements[fault]));
  const left = game.excluded && html("p", { class: "note" }, t.game.leftOut(word(t.exclusions, game.excluded)));
  const layout = html(
    "div",
    { class: "wrap game" },
    stage,
    html(
      "section",
      { class: "card analysis" },
      comment,
      graph,
      graph && html("p", { class: "legend" }, html("span", {}, t.game.graph), legend),
    ),
    html("div", { class: "sheet" }, card(t.game.moves, null, notations, list)),
    html(
      "div",
      { class: "scores" },
      card(t.game.scores, null, overall ? scoreTable(game) : html("p", { class: "empty" }, t.game.notAnalysed), left),
    ),
  );
  const heading = html("span", { class: "pairing" }, seat("red"), outcome, seat("black"));
  return { title: `${nameOf("red")} – ${nameOf("black")}`, content: [banner(heading, facts, figures), layout], onKey };
}
