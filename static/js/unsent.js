// Sends the hands that wait on this phone, from any page. A keeper's sheet sends its own.
// A sheet that the page shows gets a notice, and the home page lists the others.
import { ask } from "./connection.js";
import { Outbox, sessionsWithOutbox } from "./outbox.js";
import { phone } from "./storage.js";
import { isSupported } from "./supported.js";

const RETRY_MS = 5000;
const section = document.getElementById("unsent");
const waitingIn = (outbox) => outbox.entries.filter((entry) => !entry.takenBack);

function send(sheet, show) {
  const outbox = new Outbox(sheet, { onChange: () => show(outbox) });
  show(outbox);
  outbox.send();
}

function lastKnownTitle(session) {
  return phone.keys(`state:${session}:`).map((key) => phone.get(key).title)[0];
}

/** Adds a card to the home page. Returns the function that keeps it up to date. */
function addCard(session, { url, title }) {
  if (!section) return () => {};
  const card = section.querySelector("template").content.firstElementChild.cloneNode(true);
  card.querySelector("strong").textContent =
    title ?? lastKnownTitle(session) ?? card.dataset.untitled;
  card.querySelector("a").href = `${url}?play`;
  for (const part of card.querySelectorAll(url ? "[data-if-lost]" : "a")) part.remove();
  section.querySelector(".stack").append(card);
  return function show(outbox) {
    const labels = waitingIn(outbox).map((entry) => entry.label);
    card.querySelector("[data-hands]").textContent = labels.join(" · ");
    card.hidden = !labels.length;
    section.hidden = !section.querySelector(".card:not([hidden])");
    card.querySelector("button")?.addEventListener("click", () => {
      for (const entry of outbox.entries) outbox.drop(entry);
      show(outbox);
    });
  };
}

/** An outbox holds no link, because links get replaced. The list on the server has the newest. */
async function sendByList(sessions) {
  const query = new URLSearchParams(sessions.map((session) => ["sheet", session]));
  const answer = await ask(`/waiting/?${query}`).catch(() => null);
  if (answer?.status !== 200) return setTimeout(sendByList, RETRY_MS, sessions);
  for (const session of sessions) {
    const sheet = { session, ...answer.body[session] };
    send({ session, url: sheet.isDeleted ? null : sheet.url }, addCard(session, sheet));
  }
}

export function sendWaitingHands() {
  const others = sessionsWithOutbox();
  const hasOwnOutbox = document.getElementById("board") && isSupported;
  for (const element of document.querySelectorAll("[data-session][data-keeper]")) {
    if (!others.delete(element.dataset.session)) continue;
    if (hasOwnOutbox && element === document.body) continue;
    send(element.dataset, (outbox) => {
      element.querySelector("[data-unsent]")?.toggleAttribute("hidden", !waitingIn(outbox).length);
    });
  }
  if (others.size) sendByList([...others]);
}
