import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { runInNewContext } from "node:vm";

const SCRIPT = readFileSync(new URL("../../static/js/tap-guard.js", import.meta.url), "utf8");

let now, controls, listeners, timers, onMutation;

/** A button that is 44 pixels high. */
class Control {
  constructor(text, top) {
    Object.assign(this, { outerHTML: `<button>${text}</button>`, top });
  }
  get isConnected() {
    return controls.includes(this);
  }
  closest(selector) {
    return selector.includes("button") ? this : null;
  }
  getBoundingClientRect() {
    return { left: 0, right: 100, width: 100, top: this.top, bottom: this.top + 44 };
  }
}

function paint() {
  while (timers.length) timers.shift()();
}

function show(...shown) {
  controls = shown;
  onMutation();
  paint();
}

/** Whether a click on the control, this many milliseconds later, gets through. */
function tap(control, after, { detail = 1, heldFor = 0 } = {}) {
  now += after;
  listeners.pointerdown({ timeStamp: now });
  now += heldFor;
  let isTaken = true;
  listeners.click({
    target: control,
    timeStamp: now,
    detail,
    clientX: 50,
    clientY: control.top + 22,
    preventDefault() {
      isTaken = false;
    },
    stopImmediatePropagation() {},
  });
  return isTaken;
}

let won, lost;

beforeEach(() => {
  [now, listeners, timers] = [1000, {}, []];
  runInNewContext(SCRIPT, {
    document: { querySelectorAll: () => controls },
    performance: { now: () => now },
    requestAnimationFrame: (action) => timers.push(action),
    setTimeout: (action) => timers.push(action),
    addEventListener(type, listener) {
      listeners[type] = listener;
    },
    MutationObserver: class {
      constructor(callback) {
        onMutation = callback;
      }
      observe() {}
    },
  });
  [won, lost] = [new Control("Won", 0), new Control("Lost", 50)];
  show(won, lost);
});

test("a control that has just appeared ignores taps for half a second", () => {
  assert.deepEqual([tap(won, 499), tap(won, 1)], [false, true]);
});

test("controls that stay still can be tapped one after another at any speed", () => {
  assert.deepEqual([tap(won, 500), tap(lost, 10), tap(won, 10)], [true, true, true]);
});

for (const gap of [100, 250, 400]) {
  test(`two taps ${gap} ms apart are one, and a later tap counts again`, () => {
    assert.deepEqual([tap(won, 500), tap(won, gap), tap(won, 500)], [true, false, true]);
  });

  test(`a second tap after ${gap} ms does not reach what a closed dialog covered`, () => {
    const close = new Control("Close", won.top);
    show(won, close);
    assert.equal(tap(close, 500), true);
    show(won);
    assert.equal(tap(won, gap), false);
  });
}

test("a control that has moved ignores a tap, unless it moved by a few pixels", () => {
  now += 500;
  won.top -= 30;
  lost.top += 8;
  show(won, lost);
  assert.deepEqual([tap(won, 100), tap(lost, 0)], [false, true]);
});

test("scrolling does not count as moving", () => {
  now += 500;
  won.top -= 30;
  listeners.scroll();
  paint();
  assert.equal(tap(won, 0), true);
});

test("a control that is drawn again as it was takes taps, and another in its place does not", () => {
  now += 500;
  show(new Control("Won", won.top), new Control("Undo", lost.top));
  assert.deepEqual([tap(controls[0], 0), tap(controls[1], 0)], [true, false]);
});

test("a change is noticed even before it is painted", () => {
  now += 500;
  won.top -= 30;
  onMutation();
  assert.equal(tap(won, 0), false);
});

test("a tap is timed from when the finger went down", () => {
  assert.equal(tap(won, 400, { heldFor: 200 }), false);
});

test("keys and scripts are never ignored", () => {
  assert.deepEqual([tap(won, 0, { detail: 0 }), tap(won, 0, { detail: 0 })], [true, true]);
});

test("a page that Back brings from the browser's cache is new again", () => {
  now += 500;
  listeners.pageshow({ persisted: true });
  paint();
  assert.equal(tap(won, 100), false);
});
