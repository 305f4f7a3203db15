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

let newestVersion = shownVersion();
let isFetching = false;

async function catchUp() {
  if (isFetching || shownVersion() >= newestVersion || isBeingFilled()) return;
  isFetching = true;
  const response = await fetch(live().dataset.source ?? location.href).catch(() => null);
  const page = response?.ok && (await response.text().catch(() => null));
  isFetching = false;
  if (!page || isBeingFilled()) return;
  const opened = [...live().querySelectorAll("details[open]")].map((details) => details.id);
  htmx.swap(live(), page, { swapStyle: "outerHTML", settleDelay: 0 }, { select: "#live" });
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  tick();
}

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
