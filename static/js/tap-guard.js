// Prevents accidental taps. A control ignores taps for half a second after it appears or moves,
// and a double tap counts once. Not a module, so that it runs before the page is first painted.
(() => {
  const GUARD_MS = 500;
  const TOLERANCE_PX = 8;
  const CONTROLS = "a, button, summary, label, .sheet tbody tr";

  let known = new Map(); // each visible control's {box, since}
  let lastTap = {};
  let pressedAt, labelledField, isPlanned, hasChanged;

  const isNear = (a, b) =>
    ["left", "top", "right", "bottom"].every((edge) => Math.abs(a[edge] - b[edge]) <= TOLERANCE_PX);
  const isWithin = (box, { clientX: x, clientY: y }) =>
    box && x > box.left && x < box.right && y > box.top && y < box.bottom;
  const contentOf = (control) => control.outerHTML + control.closest("li")?.textContent;

  // A live update replaces most controls with equal ones, which do not count as new.
  function findReplaced(control, box) {
    for (const [old, place] of known) {
      if (!old.isConnected && isNear(place.box, box) && contentOf(old) === contentOf(control)) {
        return place;
      }
    }
  }

  function measure() {
    const now = performance.now();
    const found = new Map();
    for (const control of document.querySelectorAll(CONTROLS)) {
      const isCollapsed = control.closest("details:not([open]) > :not(summary)");
      const box = !isCollapsed && control.getBoundingClientRect();
      if (!box.width) continue;
      const old = known.get(control) || findReplaced(control, box);
      // Scrolling does not count as moving.
      const stays = old && (!hasChanged || isNear(old.box, box));
      found.set(control, { box, since: stays ? old.since : now });
    }
    known = found;
    isPlanned = hasChanged = false;
  }

  // Measures after the next paint, so as not to delay it or force a layout.
  function planMeasuring() {
    if (!isPlanned) requestAnimationFrame(() => setTimeout(() => isPlanned && measure(), 80));
    isPlanned = true;
  }

  function onChange() {
    hasChanged = true;
    planMeasuring();
  }

  function onClick(event) {
    const control = event.target.closest(CONTROLS);
    // A screen reader clicks without a press, and on a busy page the next press can come first.
    const pressMs = event.timeStamp - pressedAt;
    const at = pressMs > 0 && pressMs < GUARD_MS ? pressedAt : event.timeStamp;
    const isFromLabel = event.target === labelledField;
    labelledField = null;
    // A click from the keyboard or a script cannot hit the wrong control.
    if (!control || isFromLabel || !event.detail) return;
    if (isPlanned) measure();
    // The same spot counts too: a dialog or a menu may have closed, and uncovered this control.
    const isRepeat = control === lastTap.control || isWithin(lastTap.box, event);
    const tappedAt = isRepeat ? lastTap.at : 0;
    if (at - Math.max(tappedAt, known.get(control)?.since ?? Infinity) >= GUARD_MS) {
      lastTap = { control, at, box: known.get(control).box };
      // The browser repeats a label's click on its field. That second click is allowed.
      if (event.target !== control.control) labelledField = control.control;
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onPress(event) {
    pressedAt = event.timeStamp;
  }

  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(onChange).observe(document, everything);
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("scroll", planMeasuring, true);
  addEventListener("resize", planMeasuring);
  addEventListener("input", onChange, true);
  addEventListener("pageshow", (event) => {
    if (event.persisted) known.clear();
    onChange();
  });
})();
