// The six boards and the rating list, with their filters and the search.

/** @import {Listing, Person, Phase, Style} from "./types.js" */
/** @import {Column} from "./table.js" */
/** @import {Page} from "./frame.js" */
import { address, playerLink, rememberOption } from "./address.js";
import { qualityColumns, ratingColumns, styleColumns } from "./board-columns.js";
import { PHASES, STYLES, loadPeople, loadQuality, loadRatings, loadSpellings, loadStyle, site } from "./data.js";
import { fill, html } from "./dom.js";
import { grouped } from "./format.js";
import { banner } from "./frame.js";
import { language, t, word } from "./language.js";
import { nameMatcher } from "./search.js";
import { dataTable } from "./table.js";

/** @typedef {Phase | Style | "ratings"} BoardName */

const MOST_UNLISTED_SHOWN = 30;

/** @param {BoardName} board */
function phaseOf(board) {
  return PHASES.find((phase) => phase === board) ?? "overall";
}

/**
 * Why a person is not on a board.
 * @param {Person} person
 * @param {BoardName} board
 */
export function shortfall(person, board) {
  if (board === "ratings") return word(t.ratingStatus, person.rating?.status || "unrated");
  const counted = person.counted[phaseOf(board)];
  const lack = t.lacks(counted, site.rules.min_games, site.rules.min_games - counted);
  return person.waiting ? lack + t.waiting(person.waiting) : lack;
}

/**
 * @param {string} title
 * @param {Person[]} people
 * @param {BoardName} board
 */
function unlistedPeople(title, people, board) {
  const phase = phaseOf(board);
  const closest = [...people].sort((a, b) => b.counted[phase] - a.counted[phase]).slice(0, MOST_UNLISTED_SHOWN);
  const entries = closest.map((person) =>
    html(
      "li",
      {},
      html("span", {}, playerLink(person.name), person.team && html("span", { class: "team" }, person.team)),
      html("span", { class: "note" }, shortfall(person, board)),
      board !== "ratings" && html("progress", { max: site.rules.min_games, value: person.counted[phase] }),
    ),
  );
  const rest = people.length - closest.length;
  const more = rest > 0 && html("p", { class: "note" }, t.andMore(grouped(rest)));
  return html("section", { class: "unlisted" }, html("h3", {}, title), html("ul", {}, entries), more);
}

/**
 * @template {Listing} Row
 * @param {BoardName} board
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {URLSearchParams} options
 */
function filteredList(board, rows, columns, options) {
  const results = html("div", { class: "results" });
  const count = html("span", { class: "note count", "aria-live": "polite" });
  const option = (/** @type {string} */ name) => options.get(name) ?? "";
  const set = (/** @type {string} */ name, /** @type {string} */ value) => {
    options.set(name, value);
    rememberOption(name, value);
  };
  const passes = (/** @type {Listing | Person} */ { sex, team }) =>
    (!option("sex") || sex === option("sex")) && (!option("team") || team === option("team"));

  async function refresh() {
    const query = option("q").trim();
    let shown = rows.filter(passes);
    /** @type {Person[]} */
    let others = [];
    if (query || !rows.length) {
      const [people, spellings] = await Promise.all([loadPeople(), loadSpellings()]);
      if (query !== option("q").trim()) return;
      const matches = nameMatcher(query, spellings);
      const found = people.filter((person) => passes(person) && [person.name, ...person.aliases].some(matches));
      const [foundNames, listedNames] = [
        new Set(found.map(({ name }) => name)),
        new Set(rows.map(({ player }) => player)),
      ];
      shown = shown.filter((row) => foundNames.has(row.player));
      others = found.filter((person) => !listedNames.has(person.name));
    }
    count.textContent = t.playerCount(shown.length, rows.length);
    const onSort = (/** @type {string} */ sort) => set("sort", sort);
    const nobody = !rows.length && board !== "ratings" ? t.nobodyListed(site.rules.min_games) : t.noMatch;
    fill(
      results,
      shown.length > 0 && dataTable(columns, shown, { sort: option("sort") || "rank", onSort }),
      !shown.length && !(query && others.length) && html("p", { class: "empty" }, nobody),
      others.length > 0 && unlistedPeople(t.notListed, others, board),
    );
  }

  const change = (/** @type {string} */ name) => (/** @type {{target: HTMLInputElement}} */ event) => {
    set(name, event.target.value);
    refresh().catch(() => fill(results, html("p", { class: "empty" }, t.loadFailed)));
  };
  /** @type {(name: "sex" | "team", label: (value: string) => string) => HTMLElement | false} */
  const menu = (name, label) => {
    const values = [...new Set([...rows.map((row) => row[name] ?? ""), option(name)])].filter(Boolean);
    const entries = values
      .sort(new Intl.Collator(language).compare)
      .map((value) => html("option", { value, selected: value === option(name) }, label(value)));
    const all = html("option", { value: "" }, t.filters[name]);
    return (
      values.length > 0 && html("select", { name, "aria-label": t.filters[name], change: change(name) }, all, entries)
    );
  };
  const search = html("input", {
    type: "search",
    name: "q",
    value: option("q"),
    maxlength: 40,
    placeholder: t.searchHint,
    "aria-label": t.searchHint,
    autocomplete: "off",
    input: change("q"),
  });
  const menus = [menu("sex", (sex) => word(t.sexFilters, sex)), menu("team", (team) => team)];
  return refresh().then(() => [html("div", { class: "toolbar" }, search, menus, count), results]);
}

/**
 * @param {BoardName} board
 * @param {URLSearchParams} options
 */
async function listOf(board, options) {
  if (board === "ratings") {
    const rows = await loadRatings();
    return filteredList(board, rows, ratingColumns(rows), options);
  }
  if (board === "excitement" || board === "volatility") {
    const rows = await loadStyle(board);
    return filteredList(board, rows, styleColumns(board, rows), options);
  }
  const rows = await loadQuality(board);
  return filteredList(board, rows, qualityColumns(rows), options);
}

/** @param {BoardName} board */
function boardBanner(board) {
  const list = site.ratingList;
  if (board === "ratings" && list) {
    const lead = list.estimate ? t.estimateNote : [t.boardLeads.ratings, list.provisional && t.provisional];
    return banner(t.boardTitles.ratings, lead, [[list.month, t.totals.month]]);
  }
  return banner(t.boardTitles[board], t.boardLeads[board], [
    [grouped(site.totals.analysed), t.totals.analysed],
    [grouped(site.totals.players), t.totals.players],
    [grouped(site.rules.min_games), t.totals.threshold],
  ]);
}

/**
 * @param {string} wantedBoard
 * @param {URLSearchParams} options
 * @returns {Promise<Page | null>}
 */
export async function boardPage(wantedBoard, options) {
  /** @type {[string, BoardName[]][]} */
  const groups = [
    [t.groups.quality, PHASES],
    [t.groups.style, STYLES],
    [t.groups.results, site.ratingList ? ["ratings"] : []],
  ];
  const board = groups.flatMap(([, boards]) => boards).find((name) => name === (wantedBoard || "overall"));
  if (!board) return null;

  const tab = (/** @type {BoardName} */ name) => {
    // The search and filters follow the reader to the next board. They may change after the link is made.
    const click = () => {
      const kept = new URLSearchParams([...options].filter(([key, value]) => value && key !== "sort")).toString();
      link.href = address("board", name) + (kept && `?${kept}`);
    };
    const link = html(
      "a",
      { href: address("board", name), "aria-current": name === board && "page", click },
      t.boards[name],
    );
    return link;
  };
  const tabs = groups.map(
    ([label, boards]) => boards.length > 0 && html("div", {}, html("span", {}, label), boards.map(tab)),
  );

  const estimated = phaseOf(board) === board && site.boardRatingsEstimated;
  return {
    title: t.boardTitles[board],
    content: [
      boardBanner(board),
      html(
        "div",
        { class: "wrap" },
        html("section", { class: "card board" }, html("nav", { class: "tabs" }, tabs), await listOf(board, options)),
        estimated && html("p", { class: "note estimate" }, t.estimateNote),
        phaseOf(board) === board && html("p", { class: "note" }, t.intervalNote),
      ),
    ],
  };
}
