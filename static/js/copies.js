// What this phone keeps of the evenings that it has opened, in localStorage:
//   copy:NAME     the evening, as the server last had it. NAME is its `Session.storage_name`.
//   link:LINK     what that link may do. See `visit_for_phone` in play/views/phone.py.
//   account:NAME  the account that the evening shares, if any
//   earlier:NAME  the evening of which it is a rematch, if that was started here
//   people:NAME   the names behind the keys that this phone once gave to newcomers
//   lost:NAME     its copy from before the server went back to a backup, if that lacks hands
//   moved:NAME    for an evening that was started here, its name on the server
// The window gets an "evening" event whenever any of this, or an outbox, has changed.
import { ask } from "./connection.js";
import { hasLostRows, updated } from "./model/copy.js";
import { isNew } from "./model/ids.js";
import { sortedBy } from "./model/lists.js";
import { phone } from "./storage.js";

const MOST_COPIES = 8;
// "state" and "amounts" are what release 1.1.0 kept.
const KEPT_BY_NAME = ["copy", "account", "earlier", "people", "lost", "undone", "state", "amounts"];

export const announce = () => dispatchEvent(new Event("evening"));
export const realName = (name) => phone.get(`moved:${name}`) ?? name;
export const visitOf = (link) => phone.get(`link:${link}`);
export const hasOutbox = (name) => phone.keys(`outbox:${realName(name)}:`).length > 0;

function visitsOf(name) {
  const visits = phone.keys("link:").map((key) => ({ ...phone.get(key), key: key.slice(5) }));
  return visits.filter((visit) => visit.session === name);
}

export const keeperLinkOf = (name) => visitsOf(name).find((visit) => visit.is_keeper)?.link;

// The same text gives the same objects, so that rows are not scored again for each tap.
const parsed = new Map();

export function copyOf(name) {
  const text = phone.text(`copy:${realName(name)}`);
  if (parsed.get(name)?.text !== text) parsed.set(name, { text, copy: JSON.parse(text) });
  return parsed.get(name).copy;
}

export function storeCopy(copy) {
  phone.set(`copy:${copy.name}`, copy);
  parsed.set(copy.name, { text: phone.text(`copy:${copy.name}`), copy });
}

/** Returns false if the update needs a version that this phone lacks. */
export function keepUpdate(name, update) {
  const old = copyOf(name);
  const copy = updated(old, update);
  if (old && copy && hasLostRows(old, copy)) phone.set(`lost:${copy.name}`, old);
  if (copy && copy !== old) storeCopy(copy);
  return Boolean(copy);
}

export function keepAccount(name, account) {
  if (account) phone.set(`account:${name}`, { ...account, at: Date.now() });
  else phone.remove(`account:${name}`);
}

// The service worker cannot read localStorage, and looks here to tell which evenings are known.
const tellWorker = (action) =>
  globalThis.caches
    ?.open("evenings")
    .then(action)
    .catch(() => {});

export function keepVisit(visit) {
  phone.set(`link:${visit.link}`, { ...visitOf(visit.link), ...visit, openedAt: Date.now() });
  if (!isNew(visit.link))
    return tellWorker((known) => known.put(`/s/${visit.link}/`, new Response()));
}

export function forgetLink(link) {
  phone.remove(`link:${link}`);
  tellWorker((known) => known.delete(`/s/${link}/`, { ignoreVary: true }));
}

/** Without a name, every evening. */
export function forgetCopy(name = "") {
  const keys = KEPT_BY_NAME.flatMap((kind) => phone.keys(`${kind}:${name}`));
  const isOwn = (key) => !name || key.split(":")[1] === name;
  keys.filter(isOwn).forEach(phone.remove);
  for (const key of phone.keys("moved:")) if (!name || phone.get(key) === name) phone.remove(key);
  for (const key of phone.keys("link:")) {
    if (!name || phone.get(key).session === name) forgetLink(key.slice(5));
  }
}

function forgetOldest() {
  const names = phone.keys("copy:").map((key) => key.slice(5));
  const lastOpened = (name) => Math.max(0, ...visitsOf(name).map((visit) => visit.openedAt ?? 0));
  // An evening that waits needs those before it, for their debts.
  if (names.length <= MOST_COPIES || names.some(hasOutbox)) return;
  for (const name of sortedBy(names, lastOpened).slice(0, -MOST_COPIES)) {
    if (!phone.text(`lost:${name}`)) forgetCopy(name); // nobody else has those hands
  }
}

/** Stores an answer of copy/. */
export function keepAll({ visit, copy, account }) {
  const name = visit.session;
  if (!keepUpdate(name, copy)) return;
  // The account may hold a payment that is still in the outbox, which would then count twice.
  const isSafe = !phone.keys("outbox:").some((key) => phone.get(key).values.tab_seen);
  if (isSafe) keepAccount(name, account);
  const told = keepVisit({ ...visit, stamp: isSafe ? visit.stamp : "" });
  forgetOldest();
  return told;
}

const fetching = new Map();

async function fetchCopy(link) {
  const visit = visitOf(link);
  const copy = visit && copyOf(visit.session);
  const query = copy ? `?has=${copy.version}&since=${visit.stamp}` : "";
  let answer = await ask(`/s/${link}/copy/${query}`);
  // After a backup was restored, the phone's version may be another history's.
  if (answer.status === 200 && !keepUpdate(answer.body.visit.session, answer.body.copy)) {
    answer = await ask(`/s/${link}/copy/`);
  }
  if (answer.status === 404) forgetLink(link);
  if (answer.status === 204) keepVisit(visit);
  if (answer.status === 200) keepAll(answer.body);
  if (answer.status === 200) announce();
  return answer.status < 500;
}

/** Brings the copy behind a link up to date. Resolves to whether the server has answered. */
export function refresh(link) {
  if (isNew(link)) return Promise.resolve(false);
  if (!fetching.has(link)) {
    const fetched = fetchCopy(link).catch(() => false);
    fetching.set(
      link,
      fetched.finally(() => fetching.delete(link)),
    );
  }
  return fetching.get(link);
}
