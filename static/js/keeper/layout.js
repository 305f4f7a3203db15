// Fetches the entry form again when the seats, a name or the rules have changed its buttons.
import { state, stateIn } from "../board.js";
import { session } from "../storage.js";

export function layoutCheck(draft, onChange) {
  let isFetching;
  return async function check() {
    if (isFetching || draft.drawnFor.layout === state.layout || draft.staysAtItsTable()) return;
    isFetching = true;
    const askedAt = state.version;
    // The whole page, which also renews the service worker's copy of it.
    const text = await fetch(`${session.url}?play`)
      .then((page) => page.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    // Offline there is none, and the next connection tries again.
    if (page.querySelector(".entry") && !draft.staysAtItsTable()) {
      draft.entry.replace(page.querySelector(".entry"));
      draft.drawnFor = stateIn(page);
      onChange();
    }
    isFetching = false;
    if (state.version !== askedAt) check();
  };
}
