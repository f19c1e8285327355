// The masthead and footer around every page.

/** @import {Child} from "./dom.js" */
import { fill, html } from "./dom.js";
import { boot, language, switchLanguage, t } from "./language.js";

export const siteTitle = boot.titles[language === "zh" ? 0 : 1];

/**
 * Draws the frame and returns the element that pages go into.
 * @param {string | null} home Where the title leads.
 * @param {HTMLElement[]} links
 * @param {string} footnote
 */
export function drawFrame(home, links, footnote) {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  const main = html("main");
  const seal = html("span", { class: "seal", lang: "zh-Hans", "aria-hidden": "true" }, "棋");
  fill(
    document.body,
    html(
      "header",
      { class: "masthead" },
      html(
        "div",
        { class: "wrap" },
        html("a", { class: "brand", href: home }, seal, html("span", {}, siteTitle)),
        html("nav", {}, links),
        html("button", { class: "language", click: switchLanguage }, t.otherLanguage),
      ),
    ),
    main,
    html("footer", { class: "wrap" }, html("span", {}, footnote), html("span", {}, t.madeWith)),
  );
  return main;
}

/**
 * The band at the top of a page.
 * @param {Child} title
 * @param {Child | Child[]} lead
 * @param {[value: Child, label: string][]} figures
 */
export function banner(title, lead, figures = []) {
  const list = figures.map(([value, label]) => html("div", {}, html("dt", {}, label), html("dd", {}, value)));
  const heading = html("h1", {}, title, boot.demo && html("span", { class: "badge" }, t.demo));
  return html(
    "div",
    { class: "banner" },
    html(
      "div",
      { class: "wrap" },
      html("div", {}, heading, html("p", {}, lead)),
      list.length > 0 && html("dl", {}, list),
    ),
  );
}

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {Child[]} content
 * @property {(event: KeyboardEvent) => void} [onKey]
 */
