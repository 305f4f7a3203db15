// The card above the form, for a hand that the server refused or that another phone has entered.
import { fromTemplate } from "./sheet.js";

const place = document.getElementById("problem");

/** Shows this text, the one about the connection (""), or none (null). */
export function showMessage(text) {
  const line = fromTemplate("message-problem");
  if (text) line.textContent = text;
  place.replaceChildren(...(text === null ? [] : [line]));
}

export function problemCard(sheet, outbox, draft, onChange) {
  const answers = {
    same: (item) => outbox.settle(item, item.problem.rivals[0].version),
    new: (item) =>
      outbox.put({
        ...item,
        seen: item.problem.rivals.at(-1).version,
        problem: null,
      }),
    correct: draft.correct,
    discard(item) {
      outbox.drop(item);
      draft.abandon(item);
    },
  };
  place.addEventListener("click", (event) => {
    const answer = answers[event.target.closest("[data-do]")?.dataset.do];
    if (!answer) return;
    answer(sheet.waiting()[0]);
    outbox.send();
    onChange();
  });

  return function draw() {
    const [item] = sheet.waiting();
    if (!item?.problem) return showMessage((item && outbox.trouble) || null);
    const { rivals = [], message } = item.problem;
    if (!rivals.length && draft.isEmpty() && outbox.entries.length === 1) draft.correct(item);
    const card = fromTemplate(rivals.length ? "rivals-problem" : "refused-problem");
    card.querySelector("[data-mine]").textContent = item.label;
    card.querySelector("[data-message]").textContent = message;
    const list = card.querySelector("ul");
    for (const { number, text } of rivals) {
      list.appendChild(document.createElement("li")).append(`${number}. ${text}`);
    }
    if (draft.corrects(item)) {
      for (const part of card.querySelectorAll("[data-message], [data-do=correct]")) part.remove();
    }
    if (!place.firstChild?.isEqualNode(card)) place.replaceChildren(card);
  };
}
