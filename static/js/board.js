// The newest state that this phone has had from the server, and drawing it.
import { tick } from "./clock.js";
import { phone, session } from "./storage.js";

// A state this much later wins even with a lower version: the host has restored a backup.
const RESTORED_AFTER_S = 30;
const KEPT_STATES = 5;

export const board = document.getElementById("board");
export const stateIn = (page) => JSON.parse(page.getElementById("state").textContent);
export let state = {
  ...stateIn(document),
  html: board.innerHTML,
  undo: document.getElementById("undo-bar")?.innerHTML,
};
const stateKey = `state:${session.session}:${document.documentElement.lang}`;

function keep() {
  phone.set(stateKey, state);
  const newestFirst = phone.keys("state:").sort((a, b) => phone.get(b).at - phone.get(a).at);
  newestFirst.slice(KEPT_STATES).forEach(phone.remove);
}

/** Takes `fresh` if it is newer, and says whether it was. */
export function accept(fresh) {
  const isLater = fresh.at > state.at + RESTORED_AFTER_S && fresh.version !== state.version;
  if (fresh.version <= state.version && !isLater) return false;
  state = fresh;
  keep();
  document.getElementById("news").textContent = state.news;
  document.getElementById("last-hand")?.replaceChildren(state.lastHand ?? "");
  document.querySelector("h1").textContent = state.title;
  return true;
}

const markMine = () => board.querySelector(`th[data-player="${session.me}"]`)?.classList.add("me");

export function draw() {
  const focused = board.contains(document.activeElement) && document.activeElement.href;
  board.innerHTML = state.html;
  [...board.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
  markMine();
  tick();
}

// The page may come from the service worker's store, and be older than what has arrived since.
const kept = phone.get(stateKey);
if (kept && kept.at > state.at && accept(kept)) draw();
markMine();
tick();
