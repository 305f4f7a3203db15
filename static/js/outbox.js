// Every hand is stored on the phone first, then sent: in order, until the server has answered.
// An entry is {id, order, values, playing, label, seen}, and may gain `problem` or `takenBack`.
// Each has its own storage key, so that two tabs cannot overwrite each other's.
import { outboxPrefix, phone, session } from "./storage.js";

const PATIENCE_MS = 10_000;
const RETRY_MS = 3000;
const ownVersionKey = `own:${session.session}`;

// crypto.randomUUID is withheld on plain-HTTP addresses; this is not.
const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const uidOf = (entry) => entry.id.slice(0, 12);

export async function post(path, fields) {
  const inPage = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? inPage;
  const response = await fetch(session.url + path, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { Accept: "application/json", "X-CSRFToken": token },
    keepalive: true,
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  return { status: response.status, body: await response.json() };
}

export class Outbox {
  /** `trouble` is null while all is well, or else what the server said ("" if unreachable). */
  trouble = null;

  constructor({ onState, onChange }) {
    Object.assign(this, { onState, onChange });
    addEventListener("storage", (event) => event.key?.startsWith(outboxPrefix) && onChange());
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
  }

  get entries() {
    const stored = phone.keys(outboxPrefix).map(phone.get).filter(Boolean);
    return stored.sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
  }

  get isFragile() {
    return phone.keys(outboxPrefix).some(phone.isOnlyHeld);
  }

  /** The version up to which every hand is this phone's own, or one that it has been shown. */
  get ownVersion() {
    return phone.get(ownVersionKey) ?? 0;
  }

  put(entry) {
    phone.set(outboxPrefix + entry.id, entry);
  }

  drop(entry) {
    phone.remove(outboxPrefix + entry.id);
  }

  /** Queues an entry: last, or in the place of `replaced`. */
  add(entry, replaced) {
    const order = replaced?.order ?? (this.entries.at(-1)?.order ?? 0) + 1;
    this.put({ ...entry, id: randomId(), order, problem: null, takenBack: false });
    if (replaced) this.drop(replaced);
  }

  /** Finishes with an entry. Those behind it need not be compared with hands up to `version`. */
  settle(entry, version) {
    this.drop(entry);
    if (["announce", "withdraw"].includes(entry.values.action[0])) return;
    phone.set(ownVersionKey, version);
    for (const other of this.entries) this.put({ ...other, seen: Math.max(other.seen, version) });
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    try {
      for (let entry; (entry = this.entries[0]) && (entry.takenBack || !entry.problem); ) {
        await (entry.takenBack ? this.takeBack(entry) : this.deliver(entry));
        this.onChange();
        if (this.trouble !== null) break;
      }
    } catch {
      const isNew = this.trouble !== "";
      this.trouble = "";
      if (isNew) this.onChange();
    } finally {
      this.isSending = false;
    }
  }

  async ask(path, fields) {
    const { status, body } = await post(path, fields);
    // A lost CSRF cookie comes back with the page.
    if (status === 403) await fetch(session.url);
    const isAnswer = [200, 400, 409, 410, 413, 422].includes(status);
    this.trouble = isAnswer ? null : body.message;
    return isAnswer ? { isDone: status === 200, body } : null;
  }

  async deliver(entry) {
    const fields = Object.entries(entry.values).flatMap(([name, all]) => all.map((v) => [name, v]));
    const guards = { key: entry.id, uid: uidOf(entry), seen: entry.seen, playing: entry.playing };
    const answer = await this.ask("hands/", [...fields, ...Object.entries(guards)]);
    if (!answer) return;
    const { isDone, body } = answer;
    const { state, ...problem } = body;
    // Undo, or another tab, may have got to the entry while it was on its way.
    const current = phone.get(outboxPrefix + entry.id);
    if (current && !current.takenBack) {
      if (isDone) this.settle(entry, body.saved);
      else if (body.error === "stale") this.drop(entry); // a contract for a hand already over
      else this.put({ ...current, problem });
    }
    if (isDone || state) this.onState(isDone ? body : state);
  }

  // It may have arrived although its reply did not, so the server has to be told.
  async takeBack(entry) {
    const answer = await this.ask("undo/", { hand: uidOf(entry) });
    if (!answer) return;
    this.drop(entry);
    if (answer.isDone) this.onState(answer.body);
  }
}
