// Sends what waits on this phone, from any page, and shows the line that says so.
import { ask } from "./connection.js";
import { announce, hasOutbox, visitOf } from "./copies.js";
import { isNew } from "./model/ids.js";
import { outboxOf, sessionsWithOutbox } from "./outbox.js";
import { isDrawn, session } from "./page.js";
import { phone } from "./storage.js";

const RETRY_MS = 3000;
// A step that is saved at once is not worth a line, which would move the whole page.
const QUIET_MS = 1500;

export const waitingIn = (outbox) => outbox.entries.filter((step) => !step.takenBack);

/** Asks the device's list on the server for the links that this phone lacks. */
async function locate(outboxes) {
  const query = new URLSearchParams(outboxes.map((outbox) => ["sheet", outbox.session]));
  const answer = await ask(`/waiting/?${query}`).catch(() => null);
  if (answer?.status !== 200) return;
  for (const outbox of outboxes) {
    outbox.found = answer.body[outbox.session] ?? { isLost: true };
    if (!outbox.found.url || outbox.found.isDeleted) continue;
    outbox.link = outbox.found.url.split("/")[2];
    outbox.deadLinks.delete(outbox.link);
    outbox.send();
  }
  announce();
}

let isLocating;
async function sendAll() {
  const outboxes = [...sessionsWithOutbox()].map(outboxOf);
  for (const outbox of outboxes) outbox.send();
  const lost = outboxes.filter((outbox) => !outbox.url);
  if (isLocating || !lost.length) return;
  isLocating = true;
  await locate(lost);
  isLocating = false;
}

/** An evening that was started on this phone has reached the server. The page takes its link. */
function followMove() {
  const [old, { movedTo, session: name } = {}] = [session.link, visitOf(session.link) ?? {}];
  if (!movedTo) return;
  Object.assign(session, { session: name, link: movedTo, url: `/s/${movedTo}/` });
  history.replaceState(history.state, "", location.href.replace(old, movedTo));
  for (const attribute of ["href", "action", "value", "data-source"]) {
    for (const element of document.querySelectorAll(`[${attribute}*="${old}"]`)) {
      element.setAttribute(attribute, element.getAttribute(attribute).replace(old, movedTo));
    }
  }
  dispatchEvent(new Event("moved"));
}

let lineTimer;
function drawLine() {
  const line = document.getElementById("unsent-line");
  if (!line) return;
  const outbox = outboxOf(session.session);
  const [steps, words] = [waitingIn(outbox), line.firstElementChild.dataset];
  const [oldest] = steps;
  const isLate = oldest && (outbox.sendError !== null || !(Date.now() - oldest.at < QUIET_MS));
  // The sheet has a card of its own for a refusal.
  const isRefused = Boolean(oldest?.problem) && !document.getElementById("problem");
  const usual = isNew(outbox.session) ? words.new : words.waiting;
  const text = outbox.isOnlyInMemory ? words.notStored : isRefused ? words.refused : usual;
  line.hidden = !(isLate || isRefused);
  const counted = text.replace("#", steps.length);
  if (line.firstElementChild.textContent !== counted) line.firstElementChild.textContent = counted;
  for (const part of document.querySelectorAll("#gone [data-if]")) {
    part.hidden = (part.dataset.if === "waiting") !== steps.length > 0;
  }
  clearTimeout(lineTimer);
  if (oldest && !isLate) lineTimer = setTimeout(drawLine, QUIET_MS);
}

/** With the mark `unsent` the service worker leaves the page to the phone, which knows more. */
async function followLink(event) {
  const anchor = event.target.closest("a[href]:not([target], [download])");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  const visit = visitOf(anchor?.pathname.split("/")[2]);
  if (event.defaultPrevented || !isPlain || !visit || !navigator.serviceWorker?.controller) return;
  const url = new URL(anchor);
  if (hasOutbox(visit.session)) url.searchParams.set("unsent", "");
  else if (!isDrawn) return;
  event.preventDefault();
  await import("./drawing.js").then(({ drawAhead }) => drawAhead(url), reportError);
  location.assign(url);
}

function dropMarks() {
  const url = new URL(location);
  url.searchParams.delete("online");
  if (!session.session || !hasOutbox(session.session)) url.searchParams.delete("unsent");
  if (url.searchParams.size !== new URLSearchParams(location.search).size) {
    history.replaceState(history.state, "", url);
  }
}

export function sendWaitingSteps() {
  for (const { dataset } of document.querySelectorAll("[data-session][data-keeper]")) {
    outboxOf(dataset.session).link = dataset.url.split("/")[2];
  }
  addEventListener("evening", () => {
    if (session.session) followMove();
    drawLine();
    document
      .getElementById("lost")
      ?.toggleAttribute("hidden", !phone.text(`lost:${session.session}`));
    dropMarks();
  });
  addEventListener("storage", announce);
  addEventListener("online", sendAll);
  addEventListener("click", followLink);
  setInterval(sendAll, RETRY_MS);
  announce();
  sendAll();
}
