// The undo bar. It undoes a waiting hand on this phone, and anything else through the server.
import { state } from "../board.js";
import { sayUnreachable } from "../connection.js";
import { isContract, post } from "../outbox.js";
import { session } from "../storage.js";
import { showMessage } from "./problems.js";
import { fromTemplate } from "./sheet.js";

const place = document.getElementById("undo-bar");
const ON_THE_SERVER = null;

export function createUndoBar(sheet, outbox, draft, onState, onChange) {
  // What Redo brings back, the next one last: entries, and between them the server's own steps.
  let undone = [];
  let isAsking;

  /** An entry is redone only as the row that it was, which another phone may have changed. */
  const ownRedo = () => undone.at(-1)?.number === sheet.view().table.number && undone.at(-1);

  place.addEventListener("click", (event) => {
    const action = event.target.closest("[data-do]")?.dataset.do;
    if (!action) return;
    if (action === "redo") outbox.add(undone.pop());
    else {
      const item = sheet.waiting().at(-1);
      undone.push({ ...item, number: sheet.view().table.number - !isContract(item) });
      outbox.put({ ...item, takenBack: true });
      draft.abandon(item);
    }
    draft.moveAlong();
    outbox.send();
    onChange();
  });

  place.closest("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isAsking) return;
    const { name, value, className } = event.submitter;
    const fields = { [name]: value, phone: outbox.phoneName };
    // A hand entered before the answer would have the wrong dealer.
    isAsking = draft.entry.form.inert = true;
    place.classList.add("busy");
    // Whatever was undone on this phone came later, and so must be taken back first.
    await outbox.send();
    const answer =
      !outbox.entries.length && (await post(`${session.url}undo/`, fields).catch(() => null));
    isAsking = draft.entry.form.inert = false;
    place.classList.remove("busy");
    if (answer?.status === 200) {
      if (className === "undo") undone.push(ON_THE_SERVER);
      else if (undone.at(-1) === ON_THE_SERVER) undone.pop();
      onState(answer.body);
      draft.moveAlong();
    }
    onChange();
    if (!answer) sayUnreachable();
    else if (answer.status !== 200) showMessage(answer.body.message);
  });

  const savedBar = () =>
    Object.assign(document.createElement("div"), { innerHTML: state.undo }).firstElementChild;

  function barWith(waiting, redone) {
    const bar = fromTemplate("waiting-undo-bar");
    const [line, redo, undo] = bar.children;
    const words = line.dataset;
    const { number } = sheet.view().table;
    const name = (item, row) => (isContract(item) ? words.contract : words.hand.replace("#", row));
    if (redone) redo.lastElementChild.append(name(redone, number));
    else redo.remove();
    if (waiting.length) {
      const isOnItsWay = outbox.trouble === null && waiting.length === 1 && !waiting[0].problem;
      const text = isOnItsWay ? words.sending : outbox.isFragile ? words.fragile : words.waiting;
      line.append(text.replace("#", waiting.length));
      undo.lastElementChild.append(name(waiting.at(-1), number - 1));
      return bar;
    }
    // Further back, Undo is the server's, and so are the words once it has been told.
    const saved = savedBar();
    undo.disabled = true;
    undo.replaceWith(saved?.querySelector(".undo") ?? undo);
    if (saved && !outbox.entries.length) line.replaceWith(saved.firstElementChild);
    else line.append(words.takenBack);
    return bar;
  }

  return {
    forgetRedo() {
      undone = [];
    },
    /** An entry that was taken back had arrived after all, so its Redo is the server's. */
    leaveToTheServer({ id }) {
      undone = undone.map((item) => (item?.id === id ? ON_THE_SERVER : item));
    },
    draw() {
      const [waiting, redone] = [sheet.waiting(), ownRedo()];
      const focused = place.contains(document.activeElement) && document.activeElement.className;
      if (waiting.length || redone) place.replaceChildren(barWith(waiting, redone));
      else place.innerHTML = state.undo;
      const enabled = (selector) => place.querySelector(`${selector}:enabled`);
      if (focused) (enabled(`.${focused}`) ?? enabled("button"))?.focus();
    },
  };
}
