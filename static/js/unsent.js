// Says that hands wait on this phone, and sends them. A keeper's main screen sends its own.
import { Outbox } from "./outbox.js";
import { phone } from "./storage.js";
import { isSupported } from "./supported.js";

export function sendWhatWaits() {
  const hasOwnOutbox = document.getElementById("board") && isSupported;
  for (const place of document.querySelectorAll("[data-session][data-keeper]")) {
    if (hasOwnOutbox && place === document.body) continue;
    if (!phone.keys(`outbox:${place.dataset.session}:`).length) continue;
    const show = () => {
      const waiting = outbox.entries.filter((entry) => !entry.takenBack);
      place.querySelector("[data-unsent]")?.toggleAttribute("hidden", !waiting.length);
    };
    const outbox = new Outbox(place.dataset, { onChange: show });
    show();
    outbox.send();
  }
}
