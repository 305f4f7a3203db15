// Fetches the page's #live part again when the session, or the tournament, changes.
import { tick } from "./clock.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";

const AGED_MS = 30_000;
// A draw or a start cannot wait as long as a hand can.
const URGENT = 0.4;

const live = () => document.getElementById("live");
const shownVersion = () => Number(live().dataset.version);
const isBeingFilled = () =>
  [...live().querySelectorAll("[open] input:not([type=hidden])")].some(
    (field) => field.value || field === document.activeElement,
  ) || Boolean(live().querySelector("[data-keeps-choices] :checked"));

const rematch = () => live().querySelector("[data-rematch]");
const knewOfRematch = Boolean(rematch());

let newestVersion = shownVersion();
let isFetching = false;
let opened = [];
let dueAt = 0;
let fetchedAt = Date.now();

async function catchUp() {
  const before = shownVersion();
  // Some pages say how long ago something happened.
  const hasAged = "ages" in live().dataset && !document.hidden && Date.now() > fetchedAt + AGED_MS;
  const isDue = before < newestVersion && performance.now() >= dueAt;
  if (isFetching || !(isDue || hasAged) || isBeingFilled()) return;
  isFetching = true;
  fetchedAt = Date.now();
  const source = live().dataset.source ?? location.pathname + location.search;
  // Without a connection, the timer below tries again.
  await htmx.ajax("GET", source, { target: "#live", swap: "outerHTML settle:0" }).catch(() => {});
  isFetching = false;
  if (shownVersion() > before && shownVersion() < newestVersion) plan();
}

/** In a crowded room each phone waits for a moment of its own, within the page's pace. */
function plan(share = 1) {
  const wait = Math.random() * share * Number(live().dataset.pace ?? 0);
  const now = performance.now();
  if (dueAt > now && (share === 1 || dueAt < now + wait)) return;
  dueAt = wait && now + wait;
  if (wait) setTimeout(catchUp, wait + 1);
  else catchUp();
}

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isBeingFilled()) event.detail.shouldSwap = false;
  opened = [...live().querySelectorAll("details[open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  tick();
  if ("followsRematch" in session && rematch() && !knewOfRematch) location.assign(rematch().href);
});

follow({
  version: shownVersion,
  onState(state) {
    if ("endScreen" in session && !state.ended) return location.reload();
    document.getElementById("news")?.replaceChildren(state.news);
    newestVersion = state.version;
    plan(String(state.stage) === live().dataset.stage ? 1 : URGENT);
  },
});
setInterval(catchUp, 2000);
tick();
