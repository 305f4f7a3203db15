// Nothing moves under a finger: a control ignores taps for a moment after it appears or moves, and
// a double tap is one tap. Not a module, so that it runs before the page is first painted.
(() => {
  const MOMENT_MS = 500;
  const SLACK_PX = 8;
  const CONTROLS = "a, button, summary, label, .sheet tbody tr";

  let known = new Map(); // each visible control's {box, since}
  let lastTap = {};
  let pressedAt, echoedOn, isPlanned, hasChanged;

  const isNear = (a, b) =>
    ["left", "top", "right", "bottom"].every((edge) => Math.abs(a[edge] - b[edge]) <= SLACK_PX);
  const isWithin = (box, { clientX: x, clientY: y }) =>
    box && x > box.left && x < box.right && y > box.top && y < box.bottom;
  const meaning = (control) => control.outerHTML + control.closest("li")?.textContent;

  // A live update draws most controls again just as they were.
  function forerunner(control, box) {
    for (const [old, place] of known) {
      if (!old.isConnected && isNear(place.box, box) && meaning(old) === meaning(control)) {
        return place;
      }
    }
  }

  function look() {
    const now = performance.now();
    const found = new Map();
    for (const control of document.querySelectorAll(CONTROLS)) {
      const isFolded = control.closest("details:not([open]) > :not(summary)");
      const box = !isFolded && control.getBoundingClientRect();
      if (!box.width) continue;
      const old = known.get(control) || forerunner(control, box);
      // What the player scrolls has not moved for them.
      const stays = old && (!hasChanged || isNear(old.box, box));
      found.set(control, { box, since: stays ? old.since : now });
    }
    known = found;
    isPlanned = hasChanged = false;
  }

  // After the next paint, which this must not delay, and when the layout is there to be read.
  function plan() {
    if (!isPlanned) requestAnimationFrame(() => setTimeout(() => isPlanned && look(), 80));
    isPlanned = true;
  }

  function changed() {
    hasChanged = true;
    plan();
  }

  function check(event) {
    const control = event.target.closest(CONTROLS);
    // A screen reader clicks without a press, and on a busy page the next press can come first.
    const held = event.timeStamp - pressedAt;
    const at = held > 0 && held < MOMENT_MS ? pressedAt : event.timeStamp;
    const isEcho = event.target === echoedOn;
    echoedOn = null;
    // Keys and scripts do not aim.
    if (!control || isEcho || !event.detail) return;
    if (isPlanned) look();
    // The same spot counts too: a dialog or a menu may have closed, and uncovered this control.
    const isRepeat = control === lastTap.control || isWithin(lastTap.box, event);
    const tappedAt = isRepeat ? lastTap.at : 0;
    if (at - Math.max(tappedAt, known.get(control)?.since ?? Infinity) >= MOMENT_MS) {
      lastTap = { control, at, box: known.get(control).box };
      // A label's click comes a second time, on its field.
      if (event.target !== control.control) echoedOn = control.control;
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function press(event) {
    pressedAt = event.timeStamp;
  }

  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(changed).observe(document, everything);
  addEventListener("pointerdown", press, true);
  addEventListener("click", check, true);
  addEventListener("scroll", plan, true);
  addEventListener("resize", plan);
  addEventListener("input", changed, true);
  addEventListener("pageshow", (event) => {
    if (event.persisted) known.clear();
    changed();
  });
})();
