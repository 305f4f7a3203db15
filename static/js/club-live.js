// Keeps a club's board or night up to date, and the board's choice in the page's address.
const IN_PLAY_MS = 2000;
const IDLE_MS = 10_000;

const live = () => document.getElementById("live");
const playing = () => document.getElementById("playing");
const grids = () => [...document.querySelectorAll(".board-grid")];
const isChoice = (event) => event.detail.requestConfig.elt.id === "choices";

let choosing, timer, isPlayingOpen;
let scrolled = [];

async function catchUp() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (!choosing) {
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

// A list that is open would close if it were drawn again. It may also be left without a choice.
let listOpenedAt = -Infinity;
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, ({ target }) => {
    listOpenedAt = target.closest("#choices") ? performance.now() : -Infinity;
  });
}

function answered(request) {
  if (request.status === 404) return location.reload();
  if (request === choosing) {
    choosing = null;
    // The lists must name the board that is shown.
    if (request.status !== 200) document.getElementById("choices").reset();
  }
  if (!choosing) document.getElementById("stale").hidden = [200, 204].includes(request.status);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const request = event.detail.xhr;
  request.timeout = IDLE_MS;
  // Later, since a choice that replaces this one is sent only after this one has been aborted.
  request.addEventListener("loadend", () => setTimeout(answered, 0, request));
  if (!isChoice(event)) return;
  choosing = request;
  listOpenedAt = -Infinity;
});
document.addEventListener("htmx:beforeSwap", (event) => {
  const isNews = !isChoice(event);
  if (isNews && (choosing || performance.now() - listOpenedAt < IDLE_MS)) {
    event.detail.shouldSwap = false;
  }
  scrolled = isNews ? grids().map((grid) => grid.scrollLeft) : [];
  isPlayingOpen = playing()?.open;
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [number, grid] of grids().entries()) grid.scrollLeft = scrolled[number] ?? 0;
  if (isPlayingOpen) playing()?.setAttribute("open", "");
  if (!choosing) return;
  const address = location.pathname + live().dataset.source;
  history.replaceState(null, "", address);
  document.querySelector(".languages [name=next]").value = address;
});
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
plan();
