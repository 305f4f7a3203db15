// Every hand is stored on the phone first, then sent: in order, until the server has answered.
// An entry is {id, order, values, label, seen, table, sides, at, row}, and may gain `problem` or
// `takenBack`. Those of release 1.0.0 have `playing` in place of the last four.
// Each has its own storage key, so that two tabs cannot overwrite each other's.
import { ask } from "./connection.js";
import { phone } from "./storage.js";

const RETRY_MS = 3000;
const ANSWERS = [200, 400, 409, 410, 413, 422];

// crypto.randomUUID is withheld on plain-HTTP addresses; this is not.
const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const uidOf = (entry) => entry.id.slice(0, 12);
export const isContract = ({ values }) => ["announce", "withdraw"].includes(values.action[0]);
export const overlaps = ({ problem }) => problem?.error === "entered_meanwhile";

export function post(url, fields) {
  const inPage = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? inPage;
  const body = new URLSearchParams(fields);
  return ask(url, { method: "POST", body, headers: { "X-CSRFToken": token }, keepalive: true });
}

export class Outbox {
  constructor({ session, url }, { onState = () => {}, onChange }) {
    Object.assign(this, { session, url, onState, onChange, prefix: `outbox:${session}:` });
    // Null while all is well, or else what the server said ("" if unreachable).
    this.trouble = null;
    // The keeper may just have settled an overlap, which the server will say.
    for (const entry of this.entries.filter(overlaps)) this.put({ ...entry, problem: null });
    addEventListener("storage", (event) => event.key?.startsWith(this.prefix) && onChange());
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
  }

  get entries() {
    const stored = phone.keys(this.prefix).map(phone.get).filter(Boolean);
    return stored.sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
  }

  get isFragile() {
    return phone.keys(this.prefix).some(phone.isOnlyHeld);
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

  /** Queues an entry: last, or in the place of `replaced`. */
  add(entry, replaced) {
    const order = replaced?.order ?? (this.entries.pop()?.order ?? 0) + 1;
    this.put({ ...entry, id: randomId(), order, problem: null, takenBack: false });
    if (replaced) this.drop(replaced);
  }

  /** An entry as a form's body. */
  fieldsOf(entry) {
    const besides = {
      ...(entry.table ?? { playing: entry.playing }),
      key: entry.id,
      uid: uidOf(entry),
      seen: entry.seen,
      phone: this.phoneName,
      age_ms: Date.now() - (entry.at ?? Date.now()),
      ...(entry.takenBack && { taken_back: 1 }),
    };
    const typed = Object.entries(entry.values).flatMap(([name, all]) => all.map((v) => [name, v]));
    return new URLSearchParams([...typed, ...Object.entries(besides)]);
  }

  /** Resolves when all that can be sent for now has been. */
  send() {
    this.sending ??= this.deliverAll().finally(() => {
      this.sending = null;
    });
    return this.sending;
  }

  async deliverAll() {
    try {
      for (let entry = this.next(); entry; entry = this.trouble === null && this.next()) {
        await this.deliver(entry);
        this.onChange();
      }
    } catch {
      const isNew = this.trouble !== "";
      this.trouble = "";
      if (isNew) this.onChange();
    }
  }

  next() {
    const [entry, behind] = this.entries;
    if (!entry?.problem || entry.takenBack) return entry;
    if (!isContract(entry) || !behind) return null;
    this.drop(entry); // a refused contract must not hold up its hand
    return this.next();
  }

  // One that is taken back goes too: it may have arrived without a reply, or be on its way.
  async deliver(entry) {
    const { status, body } = await post(`${this.url}hands/`, this.fieldsOf(entry));
    // A lost CSRF cookie comes back with the page.
    if (status === 403) await ask(this.url, { method: "HEAD" });
    this.trouble = ANSWERS.includes(status) ? null : (body.message ?? "");
    if (this.trouble !== null) return;
    const { state, ...problem } = body;
    // Undo, or another tab, may have got to the entry while it was on its way.
    const current = phone.get(this.prefix + entry.id);
    if (entry.takenBack) this.drop(entry);
    else if (current && !current.takenBack) {
      if (status === 200) this.settle(entry, body.saved);
      // A contract for a hand that is already over.
      else if (body.error === "stale") this.drop(entry);
      else this.put({ ...current, problem });
    }
    if (status === 200 || state) this.onState(state ?? body, entry);
  }

  settle(entry, version) {
    this.drop(entry);
    if (entry.table || isContract(entry)) return;
    // The server cannot tell that a hand of release 1.0.0 came from this phone.
    for (const other of this.entries) this.put({ ...other, seen: Math.max(other.seen, version) });
  }
}
