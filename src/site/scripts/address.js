// Pages live after the `#` of one file: `#/player/NAME`, `#/board/overall?sex=F`.

import { html } from "./dom.js";

export function currentAddress() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page, subject = ""] = path.split("/");
  const options = new URLSearchParams(query);
  try {
    return { page, subject: decodeURIComponent(subject), options };
  } catch {
    return { page, subject, options };
  }
}

/**
 * @param {string} page
 * @param {string} subject
 */
export function address(page, subject) {
  return `#/${page}/${encodeURIComponent(subject)}`;
}

/**
 * Records an option in the address, so that a reload, a shared link or the back button returns to it.
 * @param {string} name
 * @param {string} value Empty for the default.
 */
export function rememberOption(name, value) {
  const { options } = currentAddress();
  if (value) options.set(name, value);
  else options.delete(name);
  const query = options.toString();
  try {
    history.replaceState(history.state, "", (location.hash.split("?")[0] || "#/") + (query && `?${query}`));
  } catch {
    // Safari limits how often the address may change, and a held key exceeds it.
  }
}

/** @param {string} name */
export function playerLink(name) {
  return html("a", { class: "name", href: address("player", name) }, name);
}
