// The columns of the quality boards, the style boards and the rating list.

/** @import {Listing, QualityRow, RatingRow, Style, StyleRow} from "./types.js" */
/** @import {Column} from "./table.js" */
import { playerLink } from "./address.js";
import { shareOf } from "./chart.js";
import { site } from "./data.js";
import { html } from "./dom.js";
import { fixed, grouped, signed, span } from "./format.js";
import { t } from "./language.js";
import { extent } from "./statistics.js";

/** @param {Listing} row */
export function movement({ moved, new: isNew }) {
  if (isNew) return html("span", { class: "moved new" }, t.newEntry);
  if (!moved) return null;
  const attributes = { class: `moved ${moved > 0 ? "up" : "down"}`, title: t.movedHint(moved) };
  return html("span", attributes, `${moved > 0 ? "▲" : "▼"}${Math.abs(moved)}`);
}

/**
 * @param {number | null} value
 * @param {number} digits
 */
export function gain(value, digits) {
  const text = signed(value, digits);
  return html("span", { class: text.startsWith("+") ? "up" : text.startsWith("−") ? "down" : null }, text);
}

/**
 * @template Row
 * @param {keyof typeof t.columns} key
 * @param {(row: Row) => number | null} order
 * @param {(value: number | null) => string | HTMLElement} show
 * @returns {Column<Row>}
 */
function figure(key, order, show) {
  const [label, hint] = t.columns[key];
  return { key, label, hint, order, cell: (row) => show(order(row)) };
}

/** @type {(digits: number) => (value: number | null) => string} */
const decimals = (digits) => (value) => fixed(value, digits);

/**
 * @param {Listing[]} rows
 * @returns {Column<Listing>[]}
 */
function leadingColumns(rows) {
  /** @type {Column<Listing>} */
  const moved = { key: "movement", label: "", text: true, cell: (row) => movement(row) };
  return [
    {
      key: "rank",
      label: t.columns.rank[0],
      ascending: true,
      order: (row) => row.rank,
      cell: (row) => html("span", { class: `place place-${row.rank}` }, row.rank),
    },
    ...(rows.some((row) => row.moved || row.new) ? [moved] : []),
    {
      key: "player",
      label: t.columns.player[0],
      text: true,
      ascending: true,
      order: (row) => row.player,
      cell: (row) => [playerLink(row.player), row.team && html("span", { class: "team" }, row.team)],
    },
  ];
}

/** @type {Column<Listing>} */
const gamesColumn = figure(
  "games",
  (row) => row.games,
  (games) => grouped(games ?? 0),
);

/**
 * @param {QualityRow[]} rows
 * @returns {Column<QualityRow>[]}
 */
export function qualityColumns(rows) {
  const along = shareOf(extent(rows.flatMap((row) => [row.value, ...row.interval])));
  const errorBar = (/** @type {QualityRow} */ { value, interval }) =>
    html(
      "span",
      { class: "error-bar", role: "img", "aria-label": span(interval, 3), title: span(interval, 3) },
      html("i", { style: `left:${along(interval[0])}%;right:${100 - along(interval[1])}%` }),
      html("b", { style: `left:${along(value)}%` }),
    );
  /** @type {Column<QualityRow>} */
  const rating = figure("rating", (row) => row.rating, decimals(0));
  /** @type {Column<QualityRow>[]} */
  const residual = [
    figure(
      "residual",
      (row) => row.residual,
      (value) => gain(value, 3),
    ),
  ];
  const rated = rows.some((row) => row.rating !== null);
  return [
    ...leadingColumns(rows),
    { ...figure("quality", (/** @type {QualityRow} */ row) => row.value, decimals(3)), key: "value" },
    { key: "interval", label: t.columns.interval[0], hint: t.columns.interval[1], text: true, cell: errorBar },
    { key: "ranks", label: t.columns.ranks[0], hint: t.columns.ranks[1], cell: (row) => span(row.ranks, 0) },
    figure("rawMean", (row) => row.rawMean, decimals(3)),
    ...(rated ? residual : []),
    gamesColumn,
    figure(
      "drawRate",
      (row) => row.drawRate,
      (rate) => `${fixed(rate, 1)}%`,
    ),
    figure("errors", (row) => row.errors, decimals(2)),
    figure("plies", (row) => row.plies, decimals(1)),
    ...(rated ? [{ ...rating, label: site.boardRatingsEstimated ? t.estimatedRating : rating.label }] : []),
  ];
}

/**
 * @param {Listing[]} rows
 * @returns {Column<Listing>}
 */
function barColumn(rows) {
  const [least, most] = extent(rows.map((row) => row.value));
  const along = shareOf([least - (most - least) / 4, most]);
  const cell = (/** @type {Listing} */ row) => html("span", { class: "bar", style: `width:${along(row.value)}%` });
  return { key: "interval", label: "", text: true, cell };
}

/**
 * @param {Style} style
 * @param {StyleRow[]} rows
 * @returns {Column<StyleRow>[]}
 */
export function styleColumns(style, rows) {
  return [
    ...leadingColumns(rows),
    { ...figure(style, (/** @type {StyleRow} */ row) => row.value, decimals(2)), key: "value" },
    barColumn(rows),
    gamesColumn,
    figure("meanExcitement", (row) => row.meanExcitement, decimals(2)),
  ];
}

/**
 * @param {RatingRow[]} rows
 * @returns {Column<RatingRow>[]}
 */
export function ratingColumns(rows) {
  /** @type {Column<RatingRow>} */
  const rating = figure("rating", (row) => row.value, decimals(0));
  return [
    ...leadingColumns(rows),
    { ...rating, key: "value", label: site.ratingList?.estimate ? t.estimatedRating : rating.label },
    barColumn(rows),
    figure(
      "change",
      (row) => row.change,
      (change) => gain(change, 0),
    ),
    figure(
      "ratedGames",
      (row) => row.games,
      (games) => grouped(games ?? 0),
    ),
  ];
}
