// Sends the hands that wait on this phone, from any page. A keeper's sheet sends its own.
// A sheet that the page shows gets a notice, and the home page lists the others.
import { ask } from "./connection.js";
import { Outbox, sessionsWithOutbox } from "./outbox.js";
import { phone } from "./storage.js";
import { isSupported } from "./supported.js";

const ASK_AGAIN_MS = 5000;
const section = document.getElementById("unsent");
const waitingIn = (outbox) => outbox.entries.filter((entry) => !entry.takenBack);

function sendFromPage(element) {
  const notice = element.querySelector("[data-unsent]");
  const show = () => notice?.toggleAttribute("hidden", !waitingIn(outbox).length);
  const outbox = new Outbox(element.dataset, { onChange: show });
  show();
  outbox.send();
}

/** An outbox holds no link, because links get replaced. The list on the server has the newest. */
class SheetOffPage {
  constructor(session) {
    // "unknown" until the server has answered, and then "found", "deleted" or "lost".
    this.state = "unknown";
    this.title = phone.keys(`state:${session}:`).map((key) => phone.get(key).title)[0];
    this.outbox = new Outbox({ session }, { onChange: () => this.draw() });
    this.card = section?.querySelector("template").content.firstElementChild.cloneNode(true);
    section?.querySelector(".stack").append(this.card);
    this.card?.querySelector("button").addEventListener("click", () => this.discard());
    this.draw();
  }

  get isStuck() {
    return this.state !== "found" && this.outbox.entries.length > 0;
  }

  locate(found) {
    Object.assign(this, { url: found?.url, title: found?.title ?? this.title });
    this.state = !found ? "lost" : found.isDeleted ? "deleted" : "found";
    this.outbox.url = this.state === "found" ? this.url : null;
    this.draw();
    this.outbox.send();
  }

  discard() {
    for (const entry of this.outbox.entries) this.outbox.drop(entry);
    this.draw();
  }

  draw() {
    const { card } = this;
    if (!card) return;
    const labels = waitingIn(this.outbox).map((entry) => entry.label);
    card.querySelector("strong").textContent = this.title ?? card.dataset.untitled;
    card.querySelector("[data-hands]").textContent = labels.join(" · ");
    Object.assign(card.querySelector("a"), { href: `${this.url ?? "/"}?play`, hidden: !this.url });
    for (const part of card.querySelectorAll("[data-if]")) {
      part.hidden = !part.dataset.if.includes(this.state);
    }
    card.hidden = !labels.length;
    section.hidden = !section.querySelector(".card:not([hidden])");
  }
}

async function locate(sheets) {
  const stuck = sheets.filter((sheet) => sheet.isStuck);
  if (!stuck.length) return;
  const query = new URLSearchParams(stuck.map(({ outbox }) => ["sheet", outbox.session]));
  const answer = document.hidden ? null : await ask(`/waiting/?${query}`).catch(() => null);
  if (answer?.status === 200) {
    for (const sheet of stuck) sheet.locate(answer.body[sheet.outbox.session]);
  }
  setTimeout(locate, ASK_AGAIN_MS, stuck);
}

export function sendWaitingHands() {
  const others = sessionsWithOutbox();
  const hasOwnOutbox = document.getElementById("board") && isSupported;
  for (const element of document.querySelectorAll("[data-session][data-keeper]")) {
    const hasHands = others.delete(element.dataset.session);
    if (hasHands && !(hasOwnOutbox && element === document.body)) sendFromPage(element);
  }
  locate([...others].map((session) => new SheetOffPage(session)));
}
