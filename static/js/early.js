// A page can be used before its modules and htmx arrive, which on a weak signal takes seconds.
// Not a module, so that it runs before the page is first painted.
(() => {
  const EVENTS = ["input", "change"];

  // The fields changed while the page loaded, the latest last.
  window.changedEarly = [];

  function note({ target }) {
    window.changedEarly = [...changedEarly.filter((field) => field !== target), target];
  }

  addEventListener("input", note);
  addEventListener("pageshow", () => removeEventListener("input", note));

  // On the window, which gets this event after the document, where htmx starts to listen.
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
