// A page can be used before htmx listens, which on a weak signal takes seconds. This tells it of
// the fields changed until then. Not a module, so that it runs before the page is first painted.
(() => {
  const unheard = { input: new Set(), change: new Set() };

  function note({ type, target }) {
    if (target.closest("[hx-trigger]")) unheard[type].add(target);
  }

  for (const type in unheard) addEventListener(type, note);
  // On the window, which gets this event after the document, where htmx starts.
  addEventListener("DOMContentLoaded", () => {
    for (const [type, fields] of Object.entries(unheard)) {
      removeEventListener(type, note);
      for (const field of fields) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  });
})();
