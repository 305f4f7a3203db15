// What a club's leaderboard and night add to live-page.js: the lists that choose a leaderboard,
// and the notice that the page may be out of date.
import { live } from "./live-page.js";

const TIMEOUT_MS = 10_000;
// No event says that a list was closed without a choice, so it counts as open for this long.
const LIST_OPEN_MS = 10_000;

const grids = () => [...document.querySelectorAll(".board-grid")];
const isChoice = (event) => event.detail.requestConfig.elt.id === "choices";

let choiceRequest;
let listOpenedAt = -Infinity;
let scrollPositions = [];

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, ({ target }) => {
    listOpenedAt = target.closest("#choices") ? performance.now() : -Infinity;
  });
}

function onRequestEnd(request) {
  if (request.status === 404) return location.reload();
  if (request === choiceRequest) {
    choiceRequest = null;
    // The lists must name the leaderboard that is shown.
    if (request.status !== 200) document.getElementById("choices").reset();
  }
  if (!choiceRequest) document.getElementById("stale").hidden = [200, 204].includes(request.status);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const request = event.detail.xhr;
  request.timeout = TIMEOUT_MS;
  // Deferred, because htmx aborts a choice's request before it sends the one that replaces it.
  request.addEventListener("loadend", () => setTimeout(onRequestEnd, 0, request));
  if (!isChoice(event)) return;
  choiceRequest = request;
  listOpenedAt = -Infinity;
});
document.addEventListener("htmx:beforeSwap", (event) => {
  // An update would close an open list, or undo a choice that is on its way.
  const isChoosing = choiceRequest || performance.now() - listOpenedAt < LIST_OPEN_MS;
  if (isChoosing && !isChoice(event)) event.detail.shouldSwap = false;
  scrollPositions = isChoice(event) ? [] : grids().map((grid) => grid.scrollLeft);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [index, grid] of grids().entries()) grid.scrollLeft = scrollPositions[index] ?? 0;
  if (!choiceRequest) return;
  // Reloading, going back and changing the language then keep the choice.
  const { address } = live().dataset;
  history.replaceState(null, "", address);
  document.querySelector(".languages [name=next]").value = address;
});
