// Fetches the entry form again when the seats, a name or the rules have changed its buttons.
import { state, stateIn } from "../board.js";
import { session } from "../storage.js";

export function createLayoutCheck(draft, onChange) {
  let isFetching;
  return async function check() {
    if (isFetching || draft.drawnFor.layout === state.layout || draft.hasOlderSeatsOrRules())
      return;
    isFetching = true;
    const versionBefore = state.version;
    // Fetches the whole page, which also updates the service worker's copy of it.
    const text = await fetch(`${session.url}?play`)
      .then((page) => page.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(text, "text/html");
    // Offline the page is empty. The next connection tries again.
    if (page.querySelector(".entry") && !draft.hasOlderSeatsOrRules()) {
      draft.entry.replace(page.querySelector(".entry"));
      draft.drawnFor = stateIn(page);
      onChange();
    }
    isFetching = false;
    if (state.version !== versionBefore) check();
  };
}
