// The card above the form, for a hand that was refused or that conflicts with another phone's.
import { hasConflict, isContract } from "../outbox.js";
import { fromTemplate } from "./sheet.js";

const container = document.getElementById("problem");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Shows this text, or nothing. */
export function showMessage(text) {
  if (text) container.replaceChildren(element("p", { className: "problem", textContent: text }));
  else if (container.firstChild) container.replaceChildren();
}

export function createProblemCard(sheet, outbox, draft, onChange) {
  function attachWaitingHands() {
    const hands = sheet.waiting().filter((item) => !isContract(item));
    // Drops a contract whose hand has been played, or it would be shown for the next hand.
    const isOver = (item) => isContract(item) && item.order < hands.at(-1).order;
    for (const item of sheet.waiting().filter(isOver)) outbox.drop(item);
    const fields = hands.map((item) =>
      element("input", { type: "hidden", name: "waiting", value: outbox.fieldsOf(item) }),
    );
    document.getElementById("waiting-hands").replaceChildren(...fields);
  }

  container.addEventListener("click", (event) => {
    const action = event.target.closest("[data-do]")?.dataset.do;
    const [item] = sheet.waiting();
    // The Compare button then submits its form, with these hands, to merge/.
    if (action === "compare") return attachWaitingHands();
    if (action === "correct") draft.correct(item);
    if (action === "discard") {
      outbox.drop(item);
      draft.abandon(item);
      outbox.send();
    }
    if (action) onChange();
  });

  return function draw() {
    const [item] = sheet.waiting();
    if (!item?.problem) return showMessage(item && outbox.sendError);
    const card = fromTemplate(hasConflict(item) ? "conflict-problem" : "refused-problem");
    if (!hasConflict(item)) {
      if (draft.isEmpty() && outbox.entries.length === 1) draft.correct(item);
      card.querySelector("[data-mine]").textContent = item.label;
      card.querySelector("[data-message]").textContent = item.problem.message;
    }
    if (draft.corrects(item)) {
      for (const part of card.querySelectorAll("[data-message], [data-do=correct]")) part.remove();
    }
    if (!container.firstChild?.isEqualNode(card)) container.replaceChildren(card);
  };
}
