// The queue of hands on this phone. Each is stored first, then sent in order until the server
// answers. Each has its own storage key, so that two tabs cannot overwrite each other's.
//
// Entries outlive an upgrade, so their fields must keep their meaning:
//   id, order     the idempotency key, and the place in the queue
//   values, label the form's fields, and the text of the button that was pressed
//   seen          the session's version when the hand was begun
//   table, sides  the seats, dealer, rules and teams with which it was entered
//   at, row       when it was entered, and its provisional payouts
//   problem       the server's refusal, or null
//   takenBack     whether it has been undone
// An entry of release 1.0.0 has `playing` instead of `table`, `sides`, `at` and `row`.
import { ask } from "./connection.js";
import { phone } from "./storage.js";

const RETRY_MS = 3000;
const FINAL_STATUSES = [200, 400, 409, 410, 413, 422];

// Browsers have no crypto.randomUUID on plain HTTP.
const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const uidOf = (entry) => entry.id.slice(0, 12);
export const isContract = ({ values }) => ["announce", "withdraw"].includes(values.action[0]);
export const hasConflict = ({ problem }) => problem?.error === "entered_meanwhile";

export const sessionsWithOutbox = () =>
  new Set(phone.keys("outbox:").map((key) => key.split(":")[1]));

// Otherwise a browser may clear the storage when space is short, or after a week without a visit.
// It is asked only once a hand has to wait, because Firefox puts the question to the player.
let hasAskedToPersist;
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export function post(url, fields) {
  const inPage = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? inPage;
  const body = new URLSearchParams(fields);
  return ask(url, { method: "POST", body, headers: { "X-CSRFToken": token }, keepalive: true });
}

/** Without a `url` it only holds its entries. */
export class Outbox {
  constructor({ session, url }, { onState = () => {}, onChange }) {
    Object.assign(this, { session, url, onState, onChange, prefix: `outbox:${session}:` });
    // Null if the last send worked. Otherwise the server's message, or "" if it was unreachable.
    this.sendError = null;
    // The keeper may just have merged these hands. Sending them again finds out.
    for (const entry of this.entries.filter(hasConflict)) this.put({ ...entry, problem: null });
    addEventListener("storage", (event) => event.key?.startsWith(this.prefix) && onChange());
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
  }

  get entries() {
    const stored = phone.keys(this.prefix).map(phone.get).filter(Boolean);
    return stored.sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
  }

  get isOnlyInMemory() {
    return phone.keys(this.prefix).some(phone.isOnlyInMemory);
  }

  get phoneName() {
    const key = `phone:${this.session}`;
    if (!phone.get(key)) phone.set(key, randomId());
    return phone.get(key);
  }

  put(entry) {
    phone.set(this.prefix + entry.id, entry);
  }

  drop(entry) {
    phone.remove(this.prefix + entry.id);
  }

  /** Adds an entry at the end, or in the place of `replaced`. */
  add(entry, replaced) {
    const order = replaced?.order ?? (this.entries.pop()?.order ?? 0) + 1;
    this.put({ ...entry, id: randomId(), order, problem: null, takenBack: false });
    if (replaced) this.drop(replaced);
  }

  /** An entry as a form's body. */
  fieldsOf(entry) {
    const metadata = {
      ...(entry.table ?? { playing: entry.playing }),
      key: entry.id,
      uid: uidOf(entry),
      seen: entry.seen,
      phone: this.phoneName,
      age_ms: Date.now() - (entry.at ?? Date.now()),
      ...(entry.takenBack && { taken_back: 1 }),
    };
    const typed = Object.entries(entry.values).flatMap(([name, all]) => all.map((v) => [name, v]));
    return new URLSearchParams([...typed, ...Object.entries(metadata)]);
  }

  /** Resolves when all that can be sent for now has been. */
  send() {
    this.sending ??= this.deliverAll().finally(() => {
      this.sending = null;
      if (this.sendError !== null || this.entries[0]?.problem) askToPersist();
    });
    return this.sending;
  }

  async deliverAll() {
    try {
      for (let entry = this.next(); entry; entry = this.sendError === null && this.next()) {
        await this.deliver(entry);
        this.onChange();
      }
    } catch {
      const isNew = this.sendError !== "";
      this.sendError = "";
      if (isNew) this.onChange();
    }
  }

  next() {
    if (!this.url) return null;
    const [entry, second] = this.entries;
    if (!entry?.problem || entry.takenBack) return entry;
    if (!isContract(entry) || !second) return null;
    this.drop(entry); // a refused contract must not block its hand
    return this.next();
  }

  // An undone entry is sent too, because the server may already have it.
  async deliver(entry) {
    const { status, body } = await post(`${this.url}hands/`, this.fieldsOf(entry));
    // A lost CSRF cookie comes back with the page.
    if (status === 403) await ask(this.url, { method: "HEAD" });
    this.sendError = FINAL_STATUSES.includes(status) ? null : (body.message ?? "");
    if (this.sendError !== null) return;
    const { state, ...problem } = body;
    // Undo, or another tab, may have changed the entry during the request.
    const current = phone.get(this.prefix + entry.id);
    if (entry.takenBack) this.drop(entry);
    else if (current && !current.takenBack) {
      // "stale" is a contract for a hand that is already over.
      if (status === 200 || body.error === "stale") this.drop(entry);
      else this.put({ ...current, problem });
    }
    if (status === 200 || state) this.onState(state ?? body, entry);
  }
}
