// The sheet of a keeper, who can enter hands. Joins the parts in keeper/ to the outbox and the
// event stream.
import { accept, state } from "./board.js";
import "./counter.js";
import { createDraft } from "./keeper/draft.js";
import { createLayoutCheck } from "./keeper/layout.js";
import { createProblemCard } from "./keeper/problems.js";
import { createSheet } from "./keeper/sheet.js";
import { createUndoBar } from "./keeper/undo-bar.js";
import { Outbox } from "./outbox.js";
import { enableOfflineStandings, updateAmounts } from "./standings.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";
import { isSupported } from "./supported.js";

function start() {
  const outbox = new Outbox(session, { onState: receive, onChange: render });
  const sheet = createSheet(outbox);
  const draft = createDraft(sheet, outbox, onEntered, () => checkLayout());
  const undoBar = createUndoBar(sheet, outbox, draft, receive, render);
  const drawProblem = createProblemCard(sheet, outbox, draft, render);
  const checkLayout = createLayoutCheck(draft, render);
  const stream = follow({
    version: () => state.version,
    onState: receive,
    onOnline() {
      outbox.send();
      checkLayout();
      updateAmounts();
      leaveIfEnded();
    },
  });

  function receive(fresh, sentEntry) {
    if (fresh.undid) undoBar.moveRedoToServer(sentEntry);
    // This state could show the hand that was just undone. The answer to the Undo brings a newer one.
    if (outbox.entries[0]?.takenBack) return;
    if (!accept(fresh) && !fresh.undid) return;
    render();
    updateAmounts();
  }

  function onEntered() {
    undoBar.forgetRedo();
    render();
  }

  function render() {
    sheet.draw(draft.entry.lookups);
    undoBar.draw();
    drawProblem();
    draft.draw();
    checkLayout();
    leaveIfEnded();
  }

  function leaveIfEnded() {
    // Offline, the service worker would load this same page again and again.
    const isOver = state.ended && stream.hasConnected;
    if (isOver && draft.isEmpty() && !outbox.entries.length) location.replace(session.url);
  }

  render();
  enableOfflineStandings(sheet.view);
  outbox.send();
}

if (isSupported) start();
