// The keeper's main screen: joins the parts in keeper/ to the outbox and the event stream.
import { accept, state } from "./board.js";
import "./counter.js";
import { handDraft } from "./keeper/draft.js";
import { layoutCheck } from "./keeper/layout.js";
import { problemCard } from "./keeper/problems.js";
import { liveSheet } from "./keeper/sheet.js";
import { createUndoBar } from "./keeper/undo-bar.js";
import { Outbox } from "./outbox.js";
import { keepAmounts, offerStandings } from "./standings.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";
import { isSupported } from "./supported.js";

function start() {
  const outbox = new Outbox(session, { onState: receive, onChange: render });
  const sheet = liveSheet(outbox);
  const draft = handDraft(sheet, outbox, onEntered, () => checkLayout());
  const undoBar = createUndoBar(sheet, outbox, draft, receive, render);
  const drawProblem = problemCard(sheet, outbox, draft, render);
  const checkLayout = layoutCheck(draft, render);
  const stream = follow({
    version: () => state.version,
    onState: receive,
    onOnline() {
      outbox.send();
      checkLayout();
      keepAmounts();
      leaveIfEnded();
    },
  });

  function receive(fresh, sent) {
    if (fresh.undid) undoBar.leaveToTheServer(sent);
    // It could bring back the hand just undone. The answer to that Undo has a newer state.
    if (outbox.entries[0]?.takenBack) return;
    if (!accept(fresh) && !fresh.undid) return;
    render();
    keepAmounts();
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
    // Without the server, the service worker would bring this same page back, again and again.
    const isOver = state.ended && stream.hasConnected;
    if (isOver && draft.isEmpty() && !outbox.entries.length) location.replace(session.url);
  }

  render();
  offerStandings(sheet.view);
  outbox.send();
}

if (isSupported) start();
