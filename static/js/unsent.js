// Sends the hands that wait on this phone, and shows a notice. A keeper's sheet does this itself.
import { Outbox } from "./outbox.js";
import { phone } from "./storage.js";
import { isSupported } from "./supported.js";

export function sendWaitingHands() {
  const hasOwnOutbox = document.getElementById("board") && isSupported;
  for (const element of document.querySelectorAll("[data-session][data-keeper]")) {
    if (hasOwnOutbox && element === document.body) continue;
    if (!phone.keys(`outbox:${element.dataset.session}:`).length) continue;
    const show = () => {
      const waiting = outbox.entries.filter((entry) => !entry.takenBack);
      element.querySelector("[data-unsent]")?.toggleAttribute("hidden", !waiting.length);
    };
    const outbox = new Outbox(element.dataset, { onChange: show });
    show();
    outbox.send();
  }
}
