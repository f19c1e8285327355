// A player's games, summed up by year, colour and opening, and listed.

/** @import {Outing, Side} from "./types.js" */
/** @import {Column} from "./table.js" */
import { address } from "./address.js";
import { site } from "./data.js";
import { card, fill, html, switcher } from "./dom.js";
import { fixed, grouped, percent } from "./format.js";
import { t, word } from "./language.js";
import { groupBy, mean } from "./statistics.js";
import { dataTable } from "./table.js";
import { timeline } from "./timeline.js";

/** @type {Side[]} */
const SIDES = ["red", "black"];
const EXTREMES = 5;

/** @param {Outing[]} outings */
function meanScore(outings) {
  return mean(outings.map((outing) => outing.score ?? 0));
}

/** @param {Outing[]} counted */
export function trendCard(counted) {
  const years = groupBy(counted, (outing) => /^\d{4}/.exec(outing.date)?.[0] ?? null);
  if (!years.length) return null;
  const most = Math.max(...years.map(([, outings]) => outings.length));
  const moments = years.map(([year, outings]) => ({
    year: Number(year),
    value: meanScore(outings) ?? 0,
    radius: 2 + 4 * Math.sqrt(outings.length / most),
    detail: `${year} · ${fixed(meanScore(outings), 2)} · ${t.gameCount(outings.length)}`,
  }));
  const reference = site.libraries.overall.meanScore;
  return card(
    t.player.trend,
    t.player.trendNote,
    timeline(t.player.trend, moments, { monthly: false, margin: 0.2, reference }),
  );
}

/**
 * @param {string} label What the groups are.
 * @param {[string, Outing[]][]} groups
 */
function resultsTable(label, groups) {
  const rows = groups.map(([name, outings]) => {
    const tally = ["win", "draw", "loss"].map((result) => outings.filter((outing) => outing.result === result).length);
    return {
      name,
      games: outings.length,
      tally,
      points: (tally[0] + tally[1] / 2) / outings.length,
      score: meanScore(outings),
    };
  });
  const stacked = (/** @type {number[]} */ tally) =>
    html(
      "span",
      { class: "tally" },
      tally.map((count) => html("i", { style: `flex:${count}` })),
    );
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    { key: "group", label, text: true, cell: (row) => row.name },
    { key: "games", label: t.columns.games[0], order: (row) => row.games, cell: (row) => grouped(row.games) },
    { key: "outcomes", label: t.player.tally, text: true, cell: (row) => [row.tally.join(" / "), stacked(row.tally)] },
    { key: "points", label: t.player.points, order: (row) => row.points, cell: (row) => percent(row.points) },
    { key: "score", label: t.player.meanScore, order: (row) => row.score, cell: (row) => fixed(row.score, 2) },
  ];
  return dataTable(columns, rows, { pageSize: 8 });
}

/** @param {Outing[]} counted */
export function repertoireCard(counted) {
  if (!counted.length) return null;
  const withSide = (/** @type {Side} */ side) => counted.filter((outing) => outing.side === side);
  const played = SIDES.filter((side) => withSide(side).length);
  const byOpening = html("div", { class: "openings" });
  const choose = (/** @type {Side} */ side) => {
    const groups = groupBy(withSide(side), (outing) => word(t.openings, outing.opening ?? "other"));
    fill(
      byOpening,
      resultsTable(
        t.player.opening,
        groups.sort((a, b) => b[1].length - a[1].length),
      ),
    );
  };
  return card(
    t.player.repertoire,
    t.player.repertoireNote,
    resultsTable(
      t.player.colour,
      played.map((side) => [t.playing[side], withSide(side)]),
    ),
    switcher(
      played.map((side) => [side, t.playing[side]]),
      choose,
    ),
    byOpening,
  );
}

/** @param {Outing} outing */
function resultMark(outing) {
  return html("span", { class: `result ${outing.result}` }, t.results[outing.result]);
}

/** @param {Outing} outing */
function gameAddress(outing) {
  return address("game", outing.id) + (outing.side === "black" ? "?flip=1" : "");
}

/** @param {Outing} outing */
function opponentOf(outing) {
  const side = outing.side === "red" ? "black" : "red";
  return [html("i", { class: `side ${side}`, title: t.sides[side] }), outing.opponent || t.unknownPlayer];
}

/** @param {Outing[]} counted */
export function extremesCard(counted) {
  if (counted.length < 2) return null;
  const ranked = [...counted].sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const size = Math.min(EXTREMES, ranked.length >> 1);
  const entry = (/** @type {Outing} */ outing) =>
    html(
      "a",
      { href: gameAddress(outing) },
      resultMark(outing),
      html("span", {}, opponentOf(outing), html("small", {}, [outing.date, outing.event].filter(Boolean).join(" · "))),
      html("b", {}, fixed(outing.score, 2)),
    );
  return card(
    t.player.extremes,
    null,
    html("h3", {}, t.player.best),
    html("div", { class: "extremes best" }, ranked.slice(0, size).map(entry)),
    html("h3", {}, t.player.worst),
    html("div", { class: "extremes worst" }, ranked.slice(-size).reverse().map(entry)),
  );
}

/** @param {Outing[]} career In order of date. */
export function gamesCard(career) {
  if (!career.length) return null;
  const left = groupBy(career, (outing) => outing.excluded);
  const counted = left.reduce((rest, [, outings]) => rest - outings.length, career.length);
  const reasons = left.map(([reason, outings]) => `${word(t.exclusions, reason)} ${grouped(outings.length)}`);
  /** @type {Column<Outing>[]} */
  const columns = [
    {
      key: "date",
      label: t.player.date,
      text: true,
      order: (outing) => outing.date || null,
      cell: (outing) => outing.date || "–",
    },
    {
      key: "opponent",
      label: t.player.opponent,
      text: true,
      ascending: true,
      order: (outing) => outing.opponent || null,
      cell: (outing) => html("a", { class: "name", href: gameAddress(outing) }, opponentOf(outing)),
    },
    { key: "ending", label: t.player.result, order: (outing) => outing.result, cell: resultMark },
    { key: "score", label: t.game.score, order: (outing) => outing.score, cell: (outing) => fixed(outing.score, 2) },
    {
      key: "errors",
      label: t.game.errors,
      order: (outing) => outing.errors,
      cell: (outing) => fixed(outing.errors, 0),
    },
    {
      key: "opening",
      label: t.player.opening,
      text: true,
      cell: (outing) => outing.opening && word(t.openings, outing.opening),
    },
    {
      key: "event",
      label: t.player.event,
      text: true,
      cell: (outing) => html("span", { title: outing.event }, outing.event),
    },
    {
      key: "excluded",
      label: t.player.leftOut,
      text: true,
      ascending: true,
      order: (outing) => outing.excluded,
      cell: (outing) => outing.excluded && html("span", { class: "tag" }, word(t.exclusions, outing.excluded)),
    },
  ];
  const note = t.player.gamesNote(grouped(career.length), grouped(counted), reasons);
  return card(
    t.player.games,
    note,
    dataTable(left.length ? columns : columns.slice(0, -1), [...career].reverse(), { pageSize: 15 }),
  );
}
