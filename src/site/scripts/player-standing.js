// Where a player stands on the boards, and the steps that lead there.

/** @import {Listing, Person, Phase, QualityRow, Samples, Style} from "./types.js" */
/** @import {Column} from "./table.js" */
import { address } from "./address.js";
import { gain, movement } from "./board-columns.js";
import { chart, padded, scale } from "./chart.js";
import { site } from "./data.js";
import { card, fill, html, svg, switcher } from "./dom.js";
import { fixed, grouped, percent, span } from "./format.js";
import { t } from "./language.js";
import { shortfall } from "./page-boards.js";
import { extent } from "./statistics.js";
import { dataTable } from "./table.js";

const FIELD_BINS = 32;

/**
 * The listed players as a histogram, with one player's value and interval beneath it.
 * @param {Listing[]} field
 * @param {Listing & {interval?: [number, number] | null}} row
 * @param {number} digits
 */
function againstField(field, row, digits) {
  const [least, most] = extent(field.map((other) => other.value));
  const range = padded(extent([least, most, ...(row.interval ?? [])]), 0.01);
  const binOf = (/** @type {number} */ value) => Math.floor(scale(range, [0, FIELD_BINS])(value));
  const counts = Array.from({ length: FIELD_BINS }, () => 0);
  for (const other of field) counts[binOf(other.value)]++;
  const tall = scale([0, Math.max(2, ...counts)], [0, 34]);
  return chart(
    t.player.field,
    () => 68,
    (width) => {
      const x = scale(range, [0, width]);
      const step = width / FIELD_BINS;
      const bins = counts.map((count, bin) =>
        svg("rect", {
          class: bin === binOf(row.value) ? "bin own" : "bin",
          x: bin * step,
          width: step - 1.5,
          y: 36 - tall(count),
          height: tall(count),
        }),
      );
      return [
        ...bins,
        svg("line", { class: "rail", x1: 0, x2: width, y1: 45, y2: 45 }),
        row.interval &&
          svg("line", { class: "spread", x1: x(row.interval[0]), x2: x(row.interval[1]), y1: 45, y2: 45 }),
        svg("circle", { class: "moment", cx: x(row.value), cy: 45, r: 4.5 }),
        svg("text", { class: "caption", x: 0, y: 65 }, fixed(range[0], digits - 1)),
        svg("text", { class: "caption", x: width, y: 65, "text-anchor": "end" }, fixed(range[1], digits - 1)),
      ];
    },
  );
}

/**
 * @param {Person} person
 * @param {Phase | Style} board
 * @param {Listing[]} field
 * @param {number} digits
 */
export function standingTile(person, board, field, digits) {
  const row = field.find((other) => other.player === person.name);
  const heading = html("h3", {}, html("a", { href: address("board", board) }, t.boards[board]));
  if (!row) {
    const lack = html("p", { class: "note" }, shortfall(person, board));
    return html("div", { class: "tile" }, heading, html("p", { class: "figure absent" }, t.player.unlisted), lack);
  }
  const place = html("span", {}, t.player.place(row.rank, grouped(field.length)), " ", movement(row));
  return html(
    "div",
    { class: "tile" },
    heading,
    html("p", { class: "figure" }, fixed(row.value, digits), place),
    againstField(field, row, digits),
  );
}

/**
 * @param {Phase} phase
 * @param {QualityRow} row
 */
function steps(phase, row) {
  const library = site.libraries[phase];
  const words = t.steps;
  const factor = `${site.rules.excitement_weight} × ${row.games} ÷ ${row.games + site.rules.prior_games}`;
  /** @type {[string, string, number][]} */
  const stages = [
    [t.columns.rawMean[0], words.raw(grouped(row.games)), row.rawMean],
    [words.adjustedTitle, words.adjusted, row.adjusted],
    [
      words.shrunkTitle,
      words.shrunk(row.games, fixed(row.adjusted, 3), site.rules.prior_games, fixed(library.meanScore, 3)),
      row.shrunk,
    ],
    [
      words.excitementTitle,
      words.excitement(factor, fixed(row.meanExcitement, 2), fixed(library.meanExcitement, 2)),
      row.value,
    ],
  ];
  // Differences of the rounded figures, so that what is shown adds up.
  const shown = stages.map(([, , value]) => Number(fixed(value, 3)));
  const items = stages.map(([title, detail, value], index) =>
    html(
      "li",
      {},
      html("h3", {}, title),
      html("p", { class: "figure" }, fixed(value, 3), index > 0 && gain(shown[index] - shown[index - 1], 3)),
      html("p", { class: "note" }, detail),
    ),
  );
  const outcome = html(
    "p",
    { class: "note" },
    words.outcome(fixed(row.value, 3), span(row.interval, 3), span(row.ranks, 0)),
  );
  const last = html("li", {}, html("h3", {}, t.columns.rank[0]), html("p", { class: "figure" }, row.rank), outcome);
  return html("ol", { class: "steps" }, items, last);
}

/**
 * @param {Phase} phase
 * @param {Samples} samples
 */
function strataTable(phase, samples) {
  const strata = site.libraries[phase].strata.map((stratum, index) => {
    const [games, mean] = samples[phase][index];
    return { ...stratum, libraryMean: stratum.mean, games, mean };
  });
  const words = t.steps.strata;
  /** @type {Column<(typeof strata)[number]>[]} */
  const columns = [
    {
      key: "ending",
      label: t.player.result,
      text: true,
      cell: (stratum) => (stratum.draw ? words.draw : words.decisive),
    },
    { key: "bucket", label: words.bucket, cell: (stratum) => stratum.bucket + 1 },
    { key: "weight", label: words.weight, cell: (stratum) => percent(stratum.weight, 2) },
    { key: "library", label: words.libraryMean, cell: (stratum) => fixed(stratum.libraryMean, 3) },
    { key: "games", label: t.columns.games[0], cell: (stratum) => stratum.games },
    { key: "mean", label: words.ownMean, cell: (stratum) => fixed(stratum.mean, 3) },
    {
      key: "lead",
      label: words.lead,
      cell: ({ mean, libraryMean }) => gain(mean === null || libraryMean === null ? null : mean - libraryMean, 3),
    },
  ];
  return html(
    "details",
    {},
    html("summary", {}, words.title),
    html("p", { class: "note" }, words.note),
    dataTable(columns, strata),
  );
}

/**
 * @param {[Phase, QualityRow][]} listings The boards that list the player.
 * @param {Samples} samples
 */
export function workingCard(listings, samples) {
  const working = html("div");
  const choose = (/** @type {Phase} */ chosen) => {
    const row = listings.find(([phase]) => phase === chosen)?.[1];
    fill(working, row && steps(chosen, row), strataTable(chosen, samples));
  };
  return card(
    t.steps.title,
    null,
    switcher(
      listings.map(([phase]) => [phase, t.boards[phase]]),
      choose,
    ),
    working,
  );
}
