// How the boards are made, with the numbers in force.

/** @import {Page} from "./frame.js" */
import { site } from "./data.js";
import { card, html } from "./dom.js";
import { fixed, grouped } from "./format.js";
import { banner } from "./frame.js";
import { t } from "./language.js";

/** @returns {Page} */
export function methodPage() {
  const { profile, totals, libraries, scoringVersion } = site;
  const words = t.method.facts;
  const facts = [
    [words.engine, profile.engine],
    [words.nodes, grouped(profile.nodes)],
    [words.profile, profile.id],
    [words.scoring, scoringVersion],
    [words.games, grouped(totals.games)],
    [t.totals.analysed, grouped(totals.analysed)],
    [words.meanScore, fixed(libraries.overall.meanScore, 3)],
    [words.meanExcitement, fixed(libraries.overall.meanExcitement, 1)],
  ];
  const sections = t.method
    .sections(site)
    .flatMap(([title, ...paragraphs]) => [html("h2", {}, title), ...paragraphs.map((text) => html("p", {}, text))]);
  const list = html(
    "dl",
    { class: "facts" },
    facts.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
  );
  const layout = html(
    "div",
    { class: "wrap method" },
    html("article", { class: "card" }, sections),
    card(words.title, words.note, list),
  );
  return { title: t.pages.method, content: [banner(t.pages.method, t.method.lead), layout] };
}
