// A table that sorts by any column and shows long lists a page at a time.

/** @import {Child} from "./dom.js" */
import { fill, html } from "./dom.js";
import { grouped } from "./format.js";
import { language, t } from "./language.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} key Also the class of its cells.
 * @property {string} label
 * @property {(row: Row) => Child | Child[]} cell
 * @property {(row: Row) => number | string | null} [order]
 * @property {boolean} [ascending] Whether the first click puts the smallest first.
 * @property {boolean} [text] Whether it is aligned as text.
 * @property {string} [hint]
 */

const collator = new Intl.Collator(language, { numeric: true });

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number | string | null} order
 * @param {number} direction
 */
function sortRows(rows, order, direction) {
  return [...rows].sort((first, second) => {
    const [a, b] = [order(first), order(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{pageSize?: number, sort?: string, onSort?: (sort: string) => void}} options `sort` is a column's key, after
 *   a minus sign for descending order.
 */
export function dataTable(columns, rows, { pageSize = 100, sort = "", onSort } = {}) {
  let shown = pageSize;
  const body = html("tbody");
  const showMore = () => {
    shown += Math.max(pageSize, 100);
    draw();
  };
  const more = html("button", { class: "more", click: showMore });
  const classOf = (/** @type {Column<Row>} */ column) => `${column.key}${column.text ? " text" : ""}`;

  const headings = columns.map((column) => {
    const [first, second] = column.ascending ? [column.key, `-${column.key}`] : [`-${column.key}`, column.key];
    const click = () => {
      sort = sort === first ? second : first;
      onSort?.(sort);
      draw();
    };
    const label = column.order ? html("button", { click }, column.label) : column.label;
    return html("th", { class: classOf(column), scope: "col", title: column.hint }, label);
  });

  function draw() {
    const descending = sort.startsWith("-");
    const sorted = columns.find((column) => column.key === sort.replace("-", ""));
    headings.forEach((heading, index) => {
      if (columns[index] === sorted) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    const ordered = sorted?.order ? sortRows(rows, sorted.order, descending ? -1 : 1) : rows;
    const cells = (/** @type {Row} */ row) =>
      columns.map((column) => html("td", { class: classOf(column) }, column.cell(row)));
    fill(
      body,
      ordered.slice(0, shown).map((row) => html("tr", {}, cells(row))),
    );
    more.hidden = rows.length <= shown;
    more.textContent = t.showMore(grouped(rows.length - shown));
  }

  draw();
  const table = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return html("div", { class: "table" }, html("div", { class: "scroll" }, table), more);
}
