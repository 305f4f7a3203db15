// The page that lists what waits on this phone, and asks about a step that was refused.
import { announce, forgetCopy } from "./copies.js";
import { handOver } from "./downloads.js";
import { drawPage, partOf } from "./drawing.js";
import { eveningOf } from "./evenings.js";
import { replay } from "./model/replay.js";
import { sessionFile } from "./model/session-file.js";
import { outboxOf } from "./outbox.js";
import { session } from "./page.js";
import { phone } from "./storage.js";

const steps = () => document.getElementById("steps");

async function draw() {
  const fresh = partOf(await drawPage(location), "#steps");
  if (fresh && fresh.textContent !== steps().textContent) steps().replaceWith(fresh);
}

function saveFile(evening) {
  const name = `${evening.variant}-${new Date(evening.started_at).toISOString().slice(0, 10)}.json`;
  const file = new File([JSON.stringify(sessionFile(evening), null, 2)], name, {
    type: "application/json",
  });
  handOver(file, navigator.standalone && navigator.canShare?.({ files: [file] }));
}

function abandon(outbox) {
  for (const step of outbox.entries) outbox.drop(step);
  for (const key of phone.keys("earlier:"))
    if (phone.get(key) === outbox.session) phone.remove(key);
  forgetCopy(outbox.session);
  location.replace("/");
}

document.addEventListener("click", ({ target }) => {
  const action = target.closest("[data-do]")?.dataset.do;
  const outbox = outboxOf(session.session);
  if (!action) return;
  if (action === "save") return saveFile(eveningOf(session.session));
  const lost = `lost:${session.session}`;
  if (action === "save-lost") return saveFile(replay(phone.get(lost), []));
  if (action === "drop-lost") {
    phone.remove(lost);
    return announce();
  }
  if (action === "abandon") return abandon(outbox);
  outbox.decide(action);
  announce();
  outbox.send();
});

addEventListener("evening", draw);
draw();
