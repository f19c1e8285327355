// The site's entry: shows the page that the address names.

/** @import {Page} from "./frame.js" */
import { currentAddress } from "./address.js";
import { loadGame, site } from "./data.js";
import { fill, html } from "./dom.js";
import { banner, drawFrame, siteTitle } from "./frame.js";
import { t } from "./language.js";
import { boardPage } from "./page-boards.js";
import { gamePage } from "./page-game.js";
import { methodPage } from "./page-method.js";
import { playerPage } from "./page-player.js";
import { plotsPage } from "./page-plots.js";

const sectionLinks = Object.entries(t.pages).map(([page, label]) =>
  html("a", { href: `#/${page}`, "data-page": page }, label),
);
const main = drawFrame("#/", sectionLinks, site.totals.latest && t.gamesThrough(site.totals.latest));

/** @type {Page | null} */
let shownPage = null;
let latestRequest = 0;

/**
 * @param {ReturnType<typeof currentAddress>} wantedAddress
 * @returns {Promise<Page | null>}
 */
async function buildPage({ page, subject, options }) {
  switch (page || "board") {
    case "board":
      return boardPage(subject, options);
    case "plots":
      return plotsPage();
    case "method":
      return methodPage();
    case "player":
      return playerPage(subject);
    case "game":
      return loadGame(subject).then((game) => (game ? gamePage(game, options) : null));
    default:
      return null;
  }
}

/**
 * @param {string} title
 * @param {string} advice
 * @returns {Page}
 */
function notice(title, advice) {
  return { title, content: [banner(title, advice)] };
}

async function navigate() {
  const request = ++latestRequest;
  const target = currentAddress();
  main.setAttribute("aria-busy", "true");
  const page = await buildPage(target).catch((error) => {
    // An update removes the files that an open or cached page knows. One reload finds the new ones.
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (navigator.onLine && (shownPage || arrival.type !== "reload")) location.reload();
    else console.error(error);
    return notice(t.loadFailedTitle, t.loadFailed);
  });
  if (request !== latestRequest) return;
  shownPage = page ?? notice(t.notFound, t.notFoundAdvice);
  document.title = `${shownPage.title} · ${siteTitle}`;
  for (const link of sectionLinks)
    link.setAttribute("aria-current", String(link.dataset.page === (target.page || "board")));
  fill(main, shownPage.content);
  main.setAttribute("aria-busy", "false");
  scrollTo(0, history.state?.scroll ?? 0);
}

addEventListener("hashchange", navigate);
// The back button returns to the place on the page where a link was followed.
addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a")) history.replaceState({ scroll: scrollY }, "");
});
addEventListener("keydown", (event) => shownPage?.onKey?.(event));
navigate();
