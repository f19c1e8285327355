// One player's page.

/** @import {Person, Phase, QualityRow} from "./types.js" */
/** @import {Page} from "./frame.js" */
import {
  PHASES,
  STYLES,
  loadCareer,
  loadHistory,
  loadPerson,
  loadQuality,
  loadSamples,
  loadStyle,
  site,
} from "./data.js";
import { card, html } from "./dom.js";
import { grouped, signed } from "./format.js";
import { banner } from "./frame.js";
import { t, word } from "./language.js";
import { extremesCard, gamesCard, repertoireCard, trendCard } from "./player-career.js";
import { standingTile, workingCard } from "./player-standing.js";
import { timeline } from "./timeline.js";

/** @param {[month: string, rating: number][]} months */
function ratingCard(months) {
  if (!months.length) return null;
  const moments = months.map(([month, rating]) => ({
    year: Number(month.slice(0, 4)) + (Number(month.slice(5)) - 1) / 12,
    value: rating,
    radius: months.length > 40 ? 1.5 : 3,
    detail: `${month} · ${rating}`,
  }));
  const note = site.ratingList?.estimate ? t.estimateNote : t.player.ratingNote;
  return card(t.player.ratingHistory, note, timeline(t.player.ratingHistory, moments, { monthly: true, margin: 10 }));
}

/**
 * @param {Person} person
 * @param {QualityRow | undefined} overall
 */
function playerBanner(person, overall) {
  /** @type {[string, string][]} */
  const figures = [[grouped(person.counted.overall), t.columns.games[0]]];
  if (overall) figures.unshift([grouped(overall.rank), t.player.overallRank]);
  // A board may take its ratings from a file, without a list behind them.
  const [rating, estimate] = person.rating?.value
    ? [person.rating.value, site.ratingList?.estimate]
    : [overall?.rating, site.boardRatingsEstimated];
  if (rating) figures.push([String(rating), estimate ? t.estimatedRating : t.columns.rating[0]]);
  if (overall && overall.residual !== null) figures.push([signed(overall.residual, 3), t.columns.residual[0]]);
  const facts = [
    person.team,
    person.sex && t.sexes[person.sex],
    person.rating && !person.rating.rank && word(t.ratingStatus, person.rating.status || "unrated"),
  ];
  return banner(person.name, facts.filter(Boolean).join(" · "), figures);
}

/**
 * @param {string} name
 * @returns {Promise<Page | null>}
 */
export async function playerPage(name) {
  const [person, career, samples, months, quality, styles] = await Promise.all([
    loadPerson(name),
    loadCareer(name),
    loadSamples(name),
    loadHistory(name),
    Promise.all(PHASES.map(loadQuality)),
    Promise.all(STYLES.map(loadStyle)),
  ]);
  if (!person) return null;
  const rows = quality.map((board) => board.find((row) => row.player === name));
  /** @type {[Phase, QualityRow][]} */
  const listings = rows.flatMap((row, index) => (row ? [[PHASES[index], row]] : []));
  const counted = career.filter((outing) => !outing.excluded);
  const phaseTiles = PHASES.map((phase, index) => standingTile(person, phase, quality[index], 3));
  const styleTiles = STYLES.map((style, index) => standingTile(person, style, styles[index], 2));
  return {
    title: name,
    content: [
      playerBanner(person, rows[0]),
      html(
        "div",
        { class: "wrap" },
        html(
          "div",
          { class: "standings" },
          card(t.groups.quality, t.player.fieldNote, html("div", { class: "tiles" }, phaseTiles)),
          card(t.groups.style, t.player.styleNote, html("div", { class: "tiles" }, styleTiles)),
        ),
        samples && workingCard(listings, samples),
        html("div", { class: "pair" }, trendCard(counted), ratingCard(months)),
        html("div", { class: "pair" }, repertoireCard(counted), extremesCard(counted)),
        gamesCard(career),
      ),
    ],
  };
}
