// Keeps a page's #live element up to date, by fetching it again with htmx.
//
// A session's or a tournament's page hears each new version from the event stream. A club has no
// stream, because saving a hand knows nothing about clubs. So a page that shows anything of a club,
// debts included, also fetches on a timer.
//
// The element's attributes:
//   data-version     the version that it shows
//   data-source      the address to fetch, if that is not the page's own
//   data-refresh-ms  how often to fetch when no new version is heard
//   data-pace        the longest random delay in ms, so that a full room does not fetch at once
//   data-rounds      rises with each draw, start and close, which are fetched sooner than a hand
import { tick } from "./clock.js";
import { copyOf, hasOutbox, refresh } from "./copies.js";
import { isDrawn, session } from "./page.js";
import { follow } from "./stream.js";

const RETRY_MS = 2000;
const NEW_ROUND_SHARE_OF_PACE = 0.4;

export const live = () => document.getElementById("live");
const shownVersion = () => Number(live().dataset.version);
const isBeingFilled = () =>
  [...live().querySelectorAll("[open] input:not([type=hidden])")].some(
    (field) => field.value || field === document.activeElement,
  ) || Boolean(live().querySelector("[data-keeps-choices] :checked, [data-holds][open]"));
// A form's own result would show here just before the next page does, and a tap on it be lost.
const mustStay = () => isBeingFilled() || document.body.classList.contains("sending");

const rematchLink = () => live().querySelector("[data-rematch]");
const hadRematchLink = Boolean(rematchLink());

let newestVersion = 0;
let timer, isFetching, isGone;
let delayEndsAt = null; // while the random delay runs
let openDetails = [];
let scrolled = [];

// While steps wait, the phone draws the element. The server's is fetched once they are sent.
let isPhones = isDrawn;
const stepsWait = () => Boolean(session.session) && hasOutbox(session.session);
const isOutdated = () => isPhones || shownVersion() < newestVersion;

let drawnText = isDrawn && live().textContent;
async function drawOnPhone() {
  if (!isPhones && !stepsWait()) return;
  const { drawPage, partOf } = await import("./drawing.js");
  const fresh = partOf(await drawPage(location), "#live");
  if (!fresh || mustStay() || !(isPhones || stepsWait())) return;
  isPhones = true;
  if (fresh.textContent !== drawnText) {
    noteView();
    drawnText = fresh.textContent;
    live().replaceWith(fresh);
    restoreView();
  }
  if (!stepsWait()) fetchNow();
}

function noteView() {
  openDetails = [...live().querySelectorAll("details[open]")].map((details) => details.id);
  scrolled = [...live().querySelectorAll("[data-keeps-scroll]")].map((b) => [b.id, b.scrollLeft]);
}

function restoreView() {
  for (const id of openDetails) document.getElementById(id)?.setAttribute("open", "");
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo({ left });
}

function fetchAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(fetchNow, delay);
}

function fetchAfterRandomDelay(isNewRound) {
  const longest = Number(live().dataset.pace ?? 0) * (isNewRound ? NEW_ROUND_SHARE_OF_PACE : 1);
  const delay = Math.random() * longest;
  const endsAt = performance.now() + delay;
  // Only a new round shortens a running delay. If each hand did, all phones would fetch early.
  if (delayEndsAt !== null && !(isNewRound && endsAt < delayEndsAt)) return;
  delayEndsAt = endsAt;
  fetchAfter(delay);
}

function planNextFetch(hasAdvanced) {
  if (delayEndsAt !== null) return;
  if (isOutdated() && hasAdvanced) fetchAfterRandomDelay(false);
  else if (isOutdated()) fetchAfter(RETRY_MS);
  else if (live().dataset.refreshMs) fetchAfter(Number(live().dataset.refreshMs));
}

async function fetchNow() {
  clearTimeout(timer);
  delayEndsAt = null;
  if (isFetching || isGone) return;
  const before = shownVersion();
  const isWanted = isOutdated() || (live().dataset.refreshMs && !document.hidden);
  if (isWanted && !mustStay() && !(isPhones && stepsWait())) {
    isFetching = true;
    const url = live().dataset.source ?? location.pathname + location.search;
    await htmx.ajax("GET", url, { target: "#live", swap: "outerHTML settle:0" }).catch(() => {});
    isFetching = false;
  }
  planNextFetch(shownVersion() > before);
}

// The stream may tell of this phone's own hand before that has left the outbox.
let isReopened;
function leaveIfReopened() {
  if (!isReopened || stepsWait() || copyOf(session.session)?.ended_at) return;
  isReopened = false;
  location.reload();
}

function onState(state) {
  isReopened = "endScreen" in session && !state.ended;
  document.getElementById("news")?.replaceChildren(state.news);
  newestVersion = state.version;
  fetchAfterRandomDelay(String(state.rounds) !== live().dataset.rounds);
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const { shouldSwap, serverResponse } = event.detail;
  // The address may lead to another kind of page by now, which needs its own styles and scripts.
  const isOtherPage = shouldSwap && !serverResponse.includes('id="live"');
  if (isOtherPage) location.reload();
  if (isOtherPage || mustStay() || (isPhones && stepsWait())) event.detail.shouldSwap = false;
  noteView();
});
// Each request with a dead link counts against the limit on guessing links.
document.addEventListener("htmx:afterRequest", (event) => {
  const { status } = event.detail.xhr;
  isGone = status === 404;
  live()
    ?.querySelector("[data-if-offline]")
    ?.toggleAttribute("hidden", status !== 0);
});
document.addEventListener("htmx:afterSwap", () => {
  isPhones = drawnText = false;
  restoreView();
  // The copy's part of a shared account changes with the page's.
  if (live().dataset.source?.match(/since=\d+-/) && session.session) refresh(session.link);
  tick();
  const link = rematchLink();
  if ("followsRematch" in session && link && !hadRematchLink) location.assign(link.href);
});

// A phone that wakes up or reconnects does not wait for the timer.
const resume = () => delayEndsAt === null && fetchNow();
document.addEventListener("visibilitychange", resume);
addEventListener("online", resume);

// A club's page has no data-link.
if (session.link) follow({ version: shownVersion, onState });
// A stored copy of a page is checked at once.
if (isDrawn || live().querySelector("[data-if-offline]")) fetchNow();
else planNextFetch(false);
addEventListener("evening", leaveIfReopened);
addEventListener("evening", drawOnPhone);
if (!isDrawn) drawOnPhone();
tick();
