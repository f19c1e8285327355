// Builds elements. Strings only ever become text nodes, so a name from a record cannot turn into markup.

/** @typedef {Node | string | number | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener for the event of that name.
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The JSON in one of the page's data elements.
 * @param {string} id
 * @returns {any}
 */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * A titled panel.
 * @param {string} title
 * @param {string | null} note
 * @param {...(Child | Child[])} content
 */
export function card(title, note, ...content) {
  const heading = html("header", {}, html("h2", {}, title), note && html("p", { class: "note" }, note));
  return html("section", { class: "card" }, heading, ...content);
}

/**
 * A row of buttons of which one is pressed. The first choice is announced at once.
 * @template {string} Key
 * @param {[Key, string][]} choices Keys and their labels.
 * @param {(key: Key) => void} choose
 */
export function switcher(choices, choose) {
  const press = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    choose(choices[chosen][0]);
  };
  const buttons = choices.map(([key, label], index) =>
    html("button", { value: key, click: () => press(index) }, label),
  );
  press(0);
  return html("div", { class: "switcher", role: "group" }, buttons);
}
