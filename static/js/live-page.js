// Fetches the page's #live part again when the session changes.
import { tick } from "./clock.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";

const live = () => document.getElementById("live");
const shownVersion = () => Number(live().dataset.version);
const isBeingFilled = () =>
  [...live().querySelectorAll("[open] input:not([type=hidden])")].some(
    (field) => field.value || field === document.activeElement,
  );

const rematch = () => live().querySelector("[data-rematch]");
const knewOfRematch = Boolean(rematch());

let newestVersion = shownVersion();
let isFetching = false;
let opened = [];

async function catchUp() {
  if (isFetching || shownVersion() >= newestVersion || isBeingFilled()) return;
  isFetching = true;
  const source = live().dataset.source ?? location.pathname + location.search;
  // Without a connection, the timer below tries again.
  await htmx.ajax("GET", source, { target: "#live", swap: "outerHTML settle:0" }).catch(() => {});
  isFetching = false;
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
    catchUp();
  },
});
setInterval(catchUp, 2000);
tick();
