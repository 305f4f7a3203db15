// The line with Undo and Redo: for waiting hands on this phone, otherwise through the server.
import { state } from "../board.js";
import { post } from "../outbox.js";
import { isContract } from "../provisional.js";
import { showMessage } from "./problems.js";
import { fromTemplate } from "./sheet.js";

const DOUBLE_TAP_MS = 400;
const place = document.getElementById("strip");

export function undoStrip(sheet, outbox, draft, onState, onChange) {
  let takenBack, isUndoing;
  let lastTapAt = -Infinity;
  const waitingHands = () => sheet.waiting().filter((item) => !isContract(item));

  function isDoubleTap(event) {
    const isQuick = event.timeStamp - lastTapAt < DOUBLE_TAP_MS;
    lastTapAt = event.timeStamp;
    return isQuick;
  }

  place.addEventListener("click", (event) => {
    const action = event.target.closest("[data-do]")?.dataset.do;
    if (!action || isDoubleTap(event)) return;
    if (action === "redo") {
      outbox.add(takenBack);
      takenBack = null;
    } else {
      takenBack = waitingHands().at(-1);
      outbox.put({ ...takenBack, takenBack: true });
      draft.abandon(takenBack);
    }
    outbox.send();
    onChange();
  });

  place.closest("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isDoubleTap(event) || isUndoing) return;
    const { name, value, parentElement: strip } = event.submitter;
    isUndoing = true;
    strip.classList.add("busy");
    const answer = await post("undo/", { [name]: value }).catch(() => null);
    isUndoing = false;
    if (answer?.status === 200) onState(answer.body);
    onChange();
    if (answer?.status !== 200) showMessage(answer?.body.message ?? "");
  });

  return {
    forgetRedo() {
      takenBack = null;
    },
    draw() {
      const hands = waitingHands();
      const hadFocus = place.contains(document.activeElement);
      if (hands.length || takenBack) {
        const strip = fromTemplate("waiting-strip");
        const [line, redo, undo] = ["p", "[data-do=redo]", "[data-do=take-back]"].map((part) =>
          strip.querySelector(part),
        );
        const words = line.dataset;
        const isOnItsWay = outbox.trouble === null && hands.length === 1 && !hands[0].problem;
        const text = isOnItsWay ? words.sending : outbox.isFragile ? words.fragile : words.waiting;
        line.append(hands.length ? text.replace("#", hands.length) : words.takenBack);
        redo.hidden = !takenBack;
        undo.hidden = !hands.length;
        undo.append(` ${state.rows + hands.length}`);
        place.replaceChildren(strip);
      } else {
        place.innerHTML = state.undo;
      }
      if (hadFocus) [...place.querySelectorAll("button:not([hidden])")].at(-1)?.focus();
    },
  };
}
