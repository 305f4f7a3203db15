// The keeper's main screen: joins the entry form, the outbox and the live sheet.
import { accept, board, draw, state } from "./board.js";
import "./counter.js";
import { EntryForm } from "./entry.js";
import { Outbox, post, uidOf } from "./outbox.js";
import { drawProvisional, isContract, project } from "./provisional.js";
import { session, tab } from "./storage.js";
import { follow } from "./stream.js";

const DOUBLE_TAP_MS = 400;
const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);
const draftKey = `draft:${session.session}`;

// A half-entered hand: {values, table, seen, followsOwn, replaces}. It stays at the table where
// it was begun, so that the names do not move, and a hand that arrives meanwhile is noticed.
let draft = tab.get(draftKey);
let view, drawnState, takenBack, shownContract, isRefetching, isUndoing, hasConnected;
let layout = JSON.parse(byId("state").textContent).layout;
let lastUndoAt = -Infinity;

const entry = new EntryForm(byId("entry"), () => {
  setDraft(entry.isBlank && !draft?.replaces ? null : (draft ?? here()));
  if (!draft) entry.table = view.table;
});
const outbox = new Outbox({ onState: receive, onChange: render });
const waiting = () =>
  outbox.entries.filter((item) => !item.takenBack && !state.uids.includes(uidOf(item)));
const here = () => ({ table: view.table, seen: state.version, followsOwn: view.rows.length > 0 });

function setDraft(next) {
  draft = next && { ...next, values: entry.values };
  if (draft) tab.set(draftKey, draft);
  else tab.remove(draftKey);
}

function receive(fresh) {
  const before = { ...here(), rows: state.rows };
  if (!accept(fresh)) return;
  // Only the latest hand can be the one being typed; an older draft moves along with the table.
  if (draft && !draft.replaces && state.rows > before.rows && !draft.followsOwn) {
    setDraft({ ...draft, table: before.table, seen: before.seen });
  }
  takenBack = null;
  render();
}

function render() {
  const entries = waiting();
  view = project(entry.lookups, state, entries);
  // A waiting hand goes on top of the rows already drawn, which is much quicker.
  if (state !== drawnState || !view.rows.length) draw();
  drawnState = state;
  drawProvisional(board, view, fromTemplate("waiting-strip").firstElementChild.dataset.row);
  drawStrip(entries);
  drawProblem(entries[0]);

  const isOvertaken = draft && (draft.replaces || view.table.number > draft.table.number);
  if (draft && !isOvertaken) draft.table = view.table;
  entry.table = draft?.table ?? view.table;
  const contract = JSON.stringify(view.contract);
  if (!draft && contract !== shownContract) entry.fill(view.contract ?? {});
  shownContract = contract;
  entry.one("[value=withdraw]")?.toggleAttribute("hidden", !view.contract);
  entry.refresh();

  if (layout !== state.layout) refetchForm();
  leaveIfEnded();
}

function leaveIfEnded() {
  // Without the server, the service worker would bring this same page back, again and again.
  const isFree = hasConnected && !draft && !outbox.entries.length;
  if (state.ended && isFree) location.replace(session.url);
}

function drawStrip(entries) {
  const hands = entries.filter((item) => !isContract(item));
  const hadFocus = byId("strip").contains(document.activeElement);
  if (hands.length || takenBack) {
    const strip = fromTemplate("waiting-strip");
    const words = strip.firstElementChild.dataset;
    const isOnItsWay = outbox.trouble === null && hands.length === 1 && !hands[0].problem;
    const text = isOnItsWay ? words.sending : outbox.isFragile ? words.fragile : words.waiting;
    strip.firstElementChild.append(hands.length ? text.replace("#", hands.length) : words.takenBack);
    strip.querySelector("[data-do=redo]").hidden = !takenBack;
    strip.querySelector("[data-do=take-back]").hidden = !hands.length;
    strip.querySelector("[data-do=take-back]").append(` ${state.rows + hands.length}`);
    byId("strip").replaceChildren(strip);
  } else {
    byId("strip").innerHTML = state.undo;
  }
  if (hadFocus) [...byId("strip").querySelectorAll("button:not([hidden])")].at(-1)?.focus();
}

function drawProblem(item) {
  const problem = item?.problem;
  if (!problem) return showMessage(item && outbox.trouble ? outbox.trouble : null);
  const isRival = problem.rivals?.length > 0;
  if (!isRival && !draft && outbox.entries.length === 1) actions.correct(item);
  const card = fromTemplate(isRival ? "rivals-problem" : "refused-problem");
  card.querySelector("[data-mine]").textContent = item.label;
  card.querySelector("[data-message]").textContent = problem.message;
  for (const { number, text } of problem.rivals ?? []) {
    card.querySelector("ul").appendChild(document.createElement("li")).append(`${number}. ${text}`);
  }
  if (draft?.replaces === item.id) {
    card.querySelectorAll("[data-message], [data-do=correct]").forEach((part) => part.remove());
  }
  if (!byId("problem").firstChild?.isEqualNode(card)) byId("problem").replaceChildren(card);
}

/** Shows a message above the form: this text, the one about the connection (""), or none. */
function showMessage(text) {
  const line = fromTemplate("message-problem");
  if (text) line.textContent = text;
  byId("problem").replaceChildren(...(text === null ? [] : [line]));
}

// The seats, a name or the rules have changed, and with them the form's buttons.
async function refetchForm() {
  if (isRefetching) return;
  isRefetching = true;
  const askedAt = state.version;
  const text = await fetch(`${session.url}?play`).then((page) => page.text()).catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  // Offline there is none, and the next change of state tries again.
  if (page.querySelector(".entry")) {
    entry.replace(page.querySelector(".entry"));
    layout = JSON.parse(page.getElementById("state").textContent).layout;
    render();
  }
  isRefetching = false;
  if (state.version !== askedAt && layout !== state.layout) refetchForm();
}

const actions = {
  same(item) {
    outbox.settle(item, item.problem.rivals[0].version);
  },
  new(item) {
    outbox.put({ ...item, seen: item.problem.rivals.at(-1).version, problem: null });
  },
  correct(item) {
    entry.table = project(entry.lookups, state, []).table;
    entry.fill(item.values);
    setDraft({ table: entry.table, seen: item.seen, replaces: item.id });
    entry.showError(item.problem.place, item.problem.message);
  },
  discard(item) {
    outbox.drop(item);
    if (draft?.replaces === item.id) clearForm();
  },
  "take-back"() {
    takenBack = waiting().findLast((item) => !isContract(item));
    outbox.put({ ...takenBack, takenBack: true });
    if (draft?.replaces === takenBack.id) clearForm();
  },
  redo() {
    outbox.add(takenBack);
    takenBack = null;
  },
};

function clearForm() {
  entry.fill({});
  setDraft(null);
  shownContract = "null";
}

function isDoubleTap(event) {
  const isQuick = event.timeStamp - lastUndoAt < DOUBLE_TAP_MS;
  lastUndoAt = event.timeStamp;
  return isQuick;
}

document.querySelector(".dock").addEventListener("click", (event) => {
  const action = event.target.closest("[data-do]")?.dataset.do;
  if (!action || (event.target.closest("#strip") && isDoubleTap(event))) return;
  actions[action](waiting()[0]);
  outbox.send();
  render();
});

byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  const { more, ...values } = { ...entry.values, action: [event.submitter.value] };
  const { seen, followsOwn, replaces } = draft ?? here();
  // Only the latest contract matters, and a hand makes it pointless.
  const isDealt = !/^(penalty|adjustment)/.test(event.submitter.value);
  if (isDealt) outbox.entries.filter(isContract).forEach((item) => outbox.drop(item));
  outbox.add(
    {
      values,
      playing: entry.one("[name=playing]").value,
      label: event.submitter.textContent.trim(),
      seen: followsOwn ? Math.max(seen, outbox.ownVersion) : seen,
    },
    outbox.entries.find((item) => item.id === replaces),
  );
  takenBack = null;
  clearForm();
  render();
  // The hand is safe on the phone, so showing it comes first.
  requestAnimationFrame(() => setTimeout(() => outbox.send()));
  board.scrollTop = 0;
  // The pressed button is now disabled or hidden, which would strand a keyboard.
  entry.one(".names button:not([hidden]), [data-count]").focus({ preventScroll: true });
});

byId("undo").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isDoubleTap(event) || isUndoing) return;
  const { name, value, parentElement: strip } = event.submitter;
  isUndoing = true;
  strip.classList.add("busy");
  const answer = await post("undo/", { [name]: value }).catch(() => null);
  isUndoing = false;
  if (answer?.status === 200) receive(answer.body);
  render();
  if (answer?.status !== 200) showMessage(answer?.body.message ?? "");
});

// A form that the server sent back with a message was posted before this script had loaded.
view = project(entry.lookups, state, waiting());
if (location.pathname !== session.url) history.replaceState(null, "", session.url);
if ("returned" in entry.root.dataset || (!draft && entry.values.caller && !state.contract)) {
  setDraft(here());
} else if (draft) {
  entry.table = draft.table;
  entry.fill(draft.values);
  const refused = outbox.entries.find((item) => item.id === draft.replaces)?.problem;
  entry.showError(refused?.place, refused?.message);
}
shownContract = JSON.stringify(JSON.parse(byId("state").textContent).contract);
render();
outbox.send();
follow({
  version: () => state.version,
  onState: receive,
  onOnline() {
    hasConnected = true;
    outbox.send();
    leaveIfEnded();
  },
});
