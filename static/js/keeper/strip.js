// The line with Undo and Redo: for what still waits on this phone, otherwise through the server.
import { state } from "../board.js";
import { sayUnreachable } from "../connection.js";
import { isContract, post } from "../outbox.js";
import { session } from "../storage.js";
import { showMessage } from "./problems.js";
import { fromTemplate } from "./sheet.js";

const place = document.getElementById("strip");

export function undoStrip(sheet, outbox, draft, onState, onChange) {
  let undone = [];
  let isAsking;

  place.addEventListener("click", (event) => {
    const action = event.target.closest("[data-do]")?.dataset.do;
    if (!action) return;
    if (action === "redo") outbox.add(undone.pop());
    else {
      const item = sheet.waiting().at(-1);
      undone.push(item);
      outbox.put({ ...item, takenBack: true });
      draft.abandon(item);
    }
    outbox.send();
    onChange();
  });

  place.closest("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isAsking) return;
    const { name, value, parentElement: strip } = event.submitter;
    isAsking = true;
    strip.classList.add("busy");
    const answer = await post(`${session.url}undo/`, { [name]: value }).catch(() => null);
    isAsking = false;
    if (answer?.status === 200) onState(answer.body);
    onChange();
    if (!answer) sayUnreachable();
    else if (answer.status !== 200) showMessage(answer.body.message);
  });

  function waitingStrip(waiting) {
    const strip = fromTemplate("waiting-strip");
    const [line, redo, undo] = strip.children;
    const words = line.dataset;
    const { number } = sheet.view().table;
    const name = (item, row) => (isContract(item) ? words.contract : words.hand.replace("#", row));
    const isOnItsWay = outbox.trouble === null && waiting.length === 1 && !waiting[0].problem;
    const text = isOnItsWay ? words.sending : outbox.isFragile ? words.fragile : words.waiting;
    line.append(waiting.length ? text.replace("#", waiting.length) : words.takenBack);
    if (undone.length) redo.lastElementChild.append(name(undone.at(-1), number));
    else redo.remove();
    if (waiting.length) undo.lastElementChild.append(name(waiting.at(-1), number - 1));
    else {
      // Further back, Undo is the server's.
      const saved = Object.assign(document.createElement("div"), { innerHTML: state.undo });
      undo.replaceWith(saved.querySelector(".undo") ?? "");
    }
    return strip;
  }

  return {
    forgetRedo() {
      undone = [];
    },
    draw() {
      const waiting = sheet.waiting();
      const focused = place.contains(document.activeElement) && document.activeElement.className;
      if (waiting.length || undone.length) place.replaceChildren(waitingStrip(waiting));
      else place.innerHTML = state.undo;
      if (focused) (place.querySelector(`.${focused}`) ?? place.querySelector("button"))?.focus();
    },
  };
}
