import "./page.js";
import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Outbox } from "../../static/js/outbox.js";
import { phone } from "../../static/js/storage.js";
import { fillStorage, fire, openPage } from "./page.js";

const TABLE = { seats: "p0,p1,p2,p3,p4", due: "p0", rule_set: 0 };
const entry = (action, caller) => ({
  values: { action: [action], caller: [caller] },
  seen: 0,
  table: TABLE,
  at: Date.now(),
});
const hand = (caller) => entry("won", caller);

const answer = (status, body) => () => ({ status, text: async () => JSON.stringify(body) });
const saved = answer(200, { saved: 1 });
const lost = () => Promise.reject(new TypeError("Failed to fetch"));
const refused = answer(422, { error: "too_long", message: "Too long." });

// The server gives `answers` in turn, and saves whatever comes after them.
let outbox, requests, answers, states;
const open = (session = "one") =>
  new Outbox({ session, url: "/s/link/" }, { onState: (s) => states.push(s), onChange() {} });
const sent = (field) => requests.filter(({ body }) => body).map(({ body }) => body.get(field));
const waiting = () => outbox.entries.map(({ values }) => values.caller[0]);

function add(...entries) {
  for (const each of entries) outbox.add(each);
}

beforeEach(() => {
  openPage();
  mock.timers.enable();
  [requests, answers, states] = [[], [], []];
  globalThis.fetch = async (url, options) => {
    requests.push({ url, ...options });
    return (answers.shift() ?? saved)(options);
  };
  outbox = open();
});

afterEach(() => {
  for (const key of phone.keys("")) phone.remove(key);
  mock.timers.reset();
});

test("twelve hands are sent in the order of entry, each once", async () => {
  const callers = Array.from({ length: 12 }, (_, number) => `p${number}`);
  add(...callers.map(hand));
  await Promise.all([outbox.send(), outbox.send()]);
  assert.deepEqual(sent("caller"), callers);
  assert.equal(new Set(sent("key")).size, 12);
  assert.deepEqual(waiting(), []);
});

test("a hand whose answer is lost is sent again with the same key, before the next", async () => {
  add(hand("p0"), hand("p1"));
  answers = [lost];
  await outbox.send();
  assert.deepEqual([waiting(), outbox.sendError], [["p0", "p1"], ""]);
  await outbox.send();
  assert.deepEqual(sent("caller"), ["p0", "p0", "p1"]);
  assert.equal(sent("key")[0], sent("key")[1]);
  assert.equal(outbox.sendError, null);
});

test("sending starts by itself when the signal returns, and every three seconds", async () => {
  for (const happen of [() => fire("online"), () => mock.timers.tick(3000)]) {
    add(hand("p0"));
    happen();
    await outbox.sending;
    assert.deepEqual(waiting(), []);
  }
});

test("a request that stalls is given up after ten seconds, and the hand is kept", async () => {
  add(hand("p0"));
  answers = [({ signal }) => new Promise((_, fail) => signal.addEventListener("abort", fail))];
  const sending = outbox.send();
  mock.timers.tick(10_000);
  await sending;
  assert.deepEqual([waiting(), outbox.sendError], [["p0"], ""]);
});

test("hands outlast their tab, and are sent only to their own session", async () => {
  add(hand("p0"));
  await open("another").send();
  assert.deepEqual(requests, []);
  await open().send();
  assert.deepEqual(sent("caller"), ["p0"]);
});

test("a hand says at which table it was entered, and how long it has waited", async () => {
  add({ ...hand("p0"), seen: 7, at: Date.now() - 3_600_000 });
  await outbox.send();
  assert.deepEqual(["seats", "due", "rule_set", "seen"].flatMap(sent), [
    TABLE.seats,
    "p0",
    "0",
    "7",
  ]);
  assert.ok(Number(sent("age_ms")[0]) >= 3_600_000);
});

test("a refused hand holds up the rest, and its correction takes its place", async () => {
  add(hand("p0"), hand("p1"));
  answers = [refused];
  await outbox.send();
  await outbox.send();
  assert.deepEqual(sent("caller"), ["p0"]);
  assert.equal(outbox.entries[0].problem.message, "Too long.");
  outbox.add(hand("p2"), outbox.entries[0]);
  await outbox.send();
  assert.deepEqual(sent("caller"), ["p0", "p2", "p1"]);
});

test("a refused contract does not hold up its hand", async () => {
  add(entry("announce", "p0"), hand("p0"));
  answers = [refused];
  await outbox.send();
  assert.deepEqual([sent("action"), waiting()], [["announce", "won"], []]);
});

test("a contract for a hand that is over is dropped", async () => {
  add(entry("announce", "p0"));
  answers = [answer(409, { error: "stale" })];
  await outbox.send();
  assert.deepEqual(waiting(), []);
});

test("when the server cannot store a hand, its words are kept and so is the hand", async () => {
  add(hand("p0"));
  answers = [answer(503, { error: "disk_full", message: "The disk is full." })];
  await outbox.send();
  assert.deepEqual([outbox.sendError, outbox.entries[0].problem], ["The disk is full.", null]);
});

test("a lost CSRF cookie is fetched again, and used", async () => {
  add(hand("p0"));
  answers = [answer(403, {})];
  await outbox.send();
  assert.equal(requests[1].method, "HEAD");
  Object.assign(document, { cookie: "a=b; csrftoken=fresh" });
  await outbox.send();
  assert.equal(requests[2].headers["X-CSRFToken"], "fresh");
});

test("a hand undone while it is on its way is taken back on the server", async () => {
  add(hand("p0"));
  const sending = outbox.send();
  outbox.put({ ...outbox.entries[0], takenBack: true });
  await sending;
  assert.deepEqual(sent("taken_back"), [null, "1"]);
  assert.equal(sent("uid")[0], sent("uid")[1]);
  assert.deepEqual(waiting(), []);
});

test("a hand that another phone may have entered is tried again on the next page", async () => {
  add(hand("p0"));
  answers = [answer(409, { error: "entered_meanwhile", state: { version: 3 } })];
  await outbox.send();
  assert.deepEqual([waiting(), states], [["p0"], [{ version: 3 }]]);
  await open().send();
  assert.deepEqual(waiting(), []);
});

test("on a full phone a hand is held in the page, is said to be at risk, and is sent", async () => {
  fillStorage();
  add(hand("p0"));
  assert.equal(outbox.isOnlyInMemory, true);
  await outbox.send();
  assert.deepEqual([sent("caller"), outbox.isOnlyInMemory], [["p0"], false]);
});
