// Quality against rating, and excitement against quality.

/** @import {QualityRow, StyleRow} from "./types.js" */
/** @import {Dot} from "./scatter.js" */
/** @import {Page} from "./frame.js" */
/** @import {Child} from "./dom.js" */
import { playerLink } from "./address.js";
import { gain } from "./board-columns.js";
import { loadQuality, loadStyle, site } from "./data.js";
import { card, html } from "./dom.js";
import { fixed, signed } from "./format.js";
import { banner } from "./frame.js";
import { t } from "./language.js";
import { scatter } from "./scatter.js";

const SHORTLIST = 5;

/**
 * @param {string} title
 * @param {[player: string, figure: Child][]} entries
 */
function shortlist(title, entries) {
  const items = entries
    .slice(0, SHORTLIST)
    .map(([player, value]) => html("li", {}, playerLink(player), html("span", {}, value)));
  return items.length > 0 && html("div", {}, html("h3", {}, title), html("ol", {}, items));
}

/** @param {QualityRow[]} board */
function qualityAgainstRating(board) {
  const rated = board.filter((row) => row.rating !== null);
  if (!rated.length) return card(t.plots.rating, null, html("p", { class: "empty" }, t.plots.noRatings));
  const residualOf = (/** @type {QualityRow} */ row) => row.residual ?? 0;
  rated.sort((a, b) => Math.abs(residualOf(b)) - Math.abs(residualOf(a)));
  const ratingTitle = site.boardRatingsEstimated ? t.estimatedRating : t.columns.rating[0];
  /** @type {Dot[]} */
  const dots = rated.map((row) => ({
    player: row.player,
    x: row.rating ?? 0,
    y: row.value,
    interval: row.interval,
    tone: residualOf(row) > 0 ? "up" : residualOf(row) < 0 ? "down" : "plain",
    detail: `${t.columns.quality[0]} ${fixed(row.value, 3)} · ${ratingTitle} ${row.rating} · ${t.columns.residual[0]} ${signed(row.residual, 3)}`,
  }));
  /** @type {(sign: number) => [string, Child][]} */
  const leaning = (sign) =>
    rated.filter((row) => sign * residualOf(row) > 0).map((row) => [row.player, gain(row.residual, 3)]);
  const lists = html("aside", {}, shortlist(t.plots.underrated, leaning(1)), shortlist(t.plots.overrated, leaning(-1)));
  return card(
    t.plots.rating,
    t.plots.ratingNote,
    html("div", { class: "plot" }, scatter(dots, ratingTitle, t.columns.quality[0]), lists),
    site.boardRatingsEstimated && html("p", { class: "note estimate" }, t.estimateNote),
  );
}

/**
 * @param {QualityRow[]} board
 * @param {StyleRow[]} excitement
 */
function excitementAgainstQuality(board, excitement) {
  if (!board.length)
    return card(t.plots.style, null, html("p", { class: "empty" }, t.nobodyListed(site.rules.min_games)));
  const styles = new Map(excitement.map((row) => [row.player, row]));
  const fromMiddle = (/** @type {number} */ rank) => Math.abs(rank - board.length / 2);
  const dots = board.flatMap((row) => {
    const style = styles.get(row.player);
    if (!style) return [];
    const detail = `${t.columns.quality[0]} ${fixed(row.value, 3)} · ${t.columns.excitement[0]} ${fixed(style.value, 1)}`;
    /** @type {Dot} */
    const dot = { player: row.player, x: row.value, y: style.value, interval: null, tone: "plain", detail };
    return [{ dot, notability: Math.max(fromMiddle(row.rank), fromMiddle(style.rank)) }];
  });
  dots.sort((a, b) => b.notability - a.notability);
  /** @type {[string, Child][]} */
  const fiercest = excitement.map((row) => [row.player, fixed(row.value, 1)]);
  const half = Math.ceil(fiercest.length / 2);
  const lists = html(
    "aside",
    {},
    shortlist(t.plots.fiercest, fiercest.slice(0, half)),
    shortlist(t.plots.calmest, fiercest.slice(half).reverse()),
  );
  const plot = scatter(
    dots.map(({ dot }) => dot),
    t.columns.quality[0],
    t.columns.excitement[0],
  );
  return card(t.plots.style, t.plots.styleNote, html("div", { class: "plot" }, plot, lists));
}

/** @returns {Promise<Page>} */
export async function plotsPage() {
  const [board, excitement] = await Promise.all([loadQuality("overall"), loadStyle("excitement")]);
  const plots = html(
    "div",
    { class: "wrap" },
    qualityAgainstRating(board),
    excitementAgainstQuality(board, excitement),
  );
  return { title: t.pages.plots, content: [banner(t.pages.plots, t.plots.lead), plots] };
}
