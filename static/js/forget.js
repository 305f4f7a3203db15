// Forgetting also clears what the browser has stored of the sheets. It never clears a waiting hand.
import { sessionsWithOutbox } from "./outbox.js";
import { phone, tab } from "./storage.js";

const form = document.getElementById("forget");
const { outbox } = form.dataset;

function blockWhileHandsWait() {
  const waiting = sessionsWithOutbox();
  const isBlocked = outbox ? waiting.has(outbox) : waiting.size > 0;
  form.querySelector(".notice").hidden = !isBlocked;
  for (const button of form.querySelectorAll("button")) button.disabled = isBlocked;
}

// Stored pages hold links, so all of them go. Each is stored again at its next visit.
async function clearStoredPages() {
  const pages = await caches.open("pages");
  for (const request of await pages.keys()) {
    if (!request.url.endsWith("/offline/")) pages.delete(request, { ignoreVary: true });
  }
}

form.addEventListener("submit", () => {
  for (const name of ["state", "amounts"]) phone.keys(`${name}:${outbox}`).forEach(phone.remove);
  tab.keys(`draft:${outbox}`).forEach(tab.remove);
  if (window.caches) clearStoredPages().catch(() => {});
});

blockWhileHandsWait();
setInterval(blockWhileHandsWait, 1000);
