// Keeps a club's board or night up to date, and the board's choice in the page's address.
const IN_PLAY_MS = 2000;
const IDLE_MS = 10_000;

const live = () => document.getElementById("live");
const playing = () => document.getElementById("playing");
const grids = () => [...document.querySelectorAll(".board-grid")];

let isChoosing = false;
let timer;
let scrolled = [];
let isPlayingOpen;

async function catchUp() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (!isChoosing) {
    const url = `${location.pathname}${live().dataset.source}&since=${live().dataset.version}`;
    const into = { source: live(), target: "#live", swap: "outerHTML settle:0" };
    await htmx.ajax("GET", url, into).catch(() => {});
  }
  plan();
}

function plan() {
  clearTimeout(timer);
  timer = setTimeout(catchUp, "inPlay" in live().dataset ? IN_PLAY_MS : IDLE_MS);
}

const isChoice = (event) => event.detail.requestConfig.elt.id === "choices";

// A list that is open would close if it were drawn again. It may also be left without a choice.
let listOpenedAt = -Infinity;
document.addEventListener("pointerdown", ({ target }) => {
  listOpenedAt = target.closest("#choices") ? performance.now() : -Infinity;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isChoice(event)) return;
  isChoosing = true;
  listOpenedAt = -Infinity;
  const address = `${location.pathname}?${new URLSearchParams(new FormData(event.detail.elt))}`;
  history.replaceState(null, "", address);
  document.querySelector(".languages [name=next]").value = address;
  event.detail.xhr.addEventListener("loadend", () => (isChoosing = false));
});
document.addEventListener("htmx:beforeSwap", (event) => {
  const isNews = !isChoice(event);
  if (isNews && (isChoosing || performance.now() - listOpenedAt < IDLE_MS)) {
    event.detail.shouldSwap = false;
  }
  scrolled = isNews ? grids().map((grid) => grid.scrollLeft) : [];
  isPlayingOpen = playing()?.open;
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [number, grid] of grids().entries()) grid.scrollLeft = scrolled[number] ?? 0;
  if (isPlayingOpen) playing()?.setAttribute("open", "");
});
document.addEventListener("htmx:responseError", (event) => {
  if (event.detail.xhr.status === 404) location.reload();
});
document.addEventListener("visibilitychange", catchUp);
plan();
