// The room's screen turns its own leaves. They go by the clock, so that a new hand turns none back.
import "./live-page.js";

const LEAF_MS = 8000;

function turn() {
  for (const book of document.querySelectorAll("[data-leaves-turn]")) {
    const leaves = [...book.querySelectorAll(".leaf")];
    const open = Math.floor(Date.now() / LEAF_MS) % leaves.length;
    for (const [number, leaf] of leaves.entries()) leaf.hidden = number !== open;
    const folio = leaves.length > 1 ? `${open + 1}/${leaves.length}` : "";
    book.querySelector(".folio").textContent = folio;
  }
}

document.addEventListener("htmx:afterSwap", turn);
setInterval(turn, 500);
turn();
