// The room's screen turns its own leaves. A new draw starts them again, and a new hand does not.
import "./live-page.js";

const LEAF_MS = 8000;
const BETWEEN_TOPS = 3;

let stage, since;

/** The leaves' numbers in turn. The top of long standings, with the cut, keeps coming back. */
function order(count, returnsToTop) {
  return [...Array(count).keys()].flatMap((number) =>
    returnsToTop && number > 1 && number % BETWEEN_TOPS === 1 ? [0, number] : [number],
  );
}

function turn() {
  const now = document.getElementById("live").dataset.stage;
  if (now !== stage) [stage, since] = [now, Date.now()];
  for (const book of document.querySelectorAll("[data-leaves-turn]")) {
    const leaves = [...book.querySelectorAll(".leaf")];
    const turns = order(leaves.length, book.dataset.leavesTurn === "back-to-the-top");
    const open = turns[Math.floor((Date.now() - since) / LEAF_MS) % turns.length];
    for (const [number, leaf] of leaves.entries()) leaf.hidden = number !== open;
    const folio = leaves.length > 1 ? `${open + 1}/${leaves.length}` : "";
    book.querySelector(".folio").textContent = folio;
  }
}

document.addEventListener("htmx:afterSwap", turn);
setInterval(turn, 500);
turn();
