// Fetches the entry form again when the seats, a name or the rules have changed its buttons.
import { state, stateIn } from "../board.js";
import { session } from "../storage.js";

export function layoutCheck(entry, onChange) {
  let shown = stateIn(document).layout;
  let isFetching;
  return async function check() {
    if (isFetching || shown === state.layout) return;
    isFetching = true;
    const askedAt = state.version;
    // The whole page, which also renews the service worker's copy of it.
    const text = await fetch(`${session.url}?play`)
      .then((page) => page.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    // Offline there is none, and the next change of state tries again.
    if (page.querySelector(".entry")) {
      entry.replace(page.querySelector(".entry"));
      shown = stateIn(page).layout;
      onChange();
    }
    isFetching = false;
    if (state.version !== askedAt) check();
  };
}
