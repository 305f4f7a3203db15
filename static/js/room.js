// The screen in a tournament's room shows long lists one page at a time. A new round starts again
// at the first page. A new hand does not.
import { live } from "./live-page.js";

const PAGE_MS = 8000;
const PAGES_BETWEEN_REPEATS = 3;

let roundsVersion, startedAt;

/** The pages' indexes in the order shown. Long standings repeat their first page, with the leaders. */
function pageOrder(count, repeatsFirst) {
  return [...Array(count).keys()].flatMap((index) =>
    repeatsFirst && index > 1 && index % PAGES_BETWEEN_REPEATS === 1 ? [0, index] : [index],
  );
}

function showCurrentPages() {
  if (live().dataset.rounds !== roundsVersion)
    [roundsVersion, startedAt] = [live().dataset.rounds, Date.now()];
  for (const list of document.querySelectorAll("[data-paged]")) {
    const pages = [...list.querySelectorAll(".room-page")];
    const order = pageOrder(pages.length, list.dataset.paged === "repeat-first");
    const current = order[Math.floor((Date.now() - startedAt) / PAGE_MS) % order.length];
    for (const [index, page] of pages.entries()) page.hidden = index !== current;
    const number = pages.length > 1 ? `${current + 1}/${pages.length}` : "";
    list.querySelector(".page-number").textContent = number;
  }
}

document.addEventListener("htmx:afterSwap", showCurrentPages);
setInterval(showCurrentPages, 500);
showCurrentPages();
