// Records what the player does before the modules and htmx have loaded, which can take seconds.
// Not a module, so that it runs before the page is first painted.
(() => {
  const EVENTS = ["input", "change"];

  // The fields changed while the page loaded, the latest last.
  window.changedEarly = [];

  function recordChange({ target }) {
    window.changedEarly = [...changedEarly.filter((field) => field !== target), target];
  }

  addEventListener("input", recordChange);
  addEventListener("pageshow", () => removeEventListener("input", recordChange));

  // htmx starts on the same event, on the document. The window receives it after that.
  addEventListener("DOMContentLoaded", () => {
    for (const field of changedEarly.filter((each) => each.closest("[hx-trigger]"))) {
      for (const type of EVENTS) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  });

  function sendTimeZone({ target: form }) {
    const field = form.querySelector("[data-time-zone]");
    if (field) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }

  addEventListener("submit", sendTimeZone, true);
})();
