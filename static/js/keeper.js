// The keeper's main screen: joins the parts in keeper/ to the outbox and the event stream.
import { accept, state } from "./board.js";
import "./counter.js";
import { handDraft } from "./keeper/draft.js";
import { layoutCheck } from "./keeper/layout.js";
import { problemCard } from "./keeper/problems.js";
import { liveSheet } from "./keeper/sheet.js";
import { undoStrip } from "./keeper/strip.js";
import { Outbox } from "./outbox.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";

if (location.pathname !== session.url) history.replaceState(null, "", session.url);

const outbox = new Outbox({ onState: receive, onChange: render });
const sheet = liveSheet(outbox);
const draft = handDraft(sheet, outbox, afterAChange);
const strip = undoStrip(sheet, outbox, draft, receive, render);
const drawProblem = problemCard(sheet, outbox, draft, render);
const checkLayout = layoutCheck(draft.entry, render);
const stream = follow({
  version: () => state.version,
  onState: receive,
  onOnline() {
    outbox.send();
    leaveIfEnded();
  },
});

function receive(fresh) {
  const [before, rows] = [sheet.here(), state.rows];
  if (!accept(fresh)) return;
  if (state.rows > rows) draft.moveTo(before);
  afterAChange();
}

function afterAChange() {
  strip.forgetRedo();
  render();
}

function render() {
  sheet.draw(draft.entry.lookups);
  strip.draw();
  drawProblem();
  draft.draw();
  checkLayout();
  leaveIfEnded();
}

function leaveIfEnded() {
  // Without the server, the service worker would bring this same page back, again and again.
  const isFree = stream.hasConnected && draft.isEmpty() && !outbox.entries.length;
  if (state.ended && isFree) location.replace(session.url);
}

render();
outbox.send();
