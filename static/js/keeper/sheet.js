// The sheet as this phone knows it: the server's rows, and the hands that still wait.
import { board, draw, state } from "../board.js";
import { isContract, uidOf } from "../outbox.js";
import { drawProvisional, project } from "../provisional.js";

export const fromTemplate = (id) =>
  document.getElementById(id).content.firstElementChild.cloneNode(true);

export function liveSheet(outbox) {
  let view, waiting, drawn;
  function update(lookups) {
    waiting = outbox.entries.filter((item) => !item.takenBack && !state.uids.includes(uidOf(item)));
    view = project(lookups, state, waiting);
  }
  return {
    update,
    waiting: () => waiting,
    view: () => view,
    /** Where a hand begun now would stand: at which table, and below which row. */
    here() {
      const last = waiting.findLast((item) => !isContract(item));
      return { table: view.table, seen: state.version, below: last ? uidOf(last) : state.uids[0] };
    },
    draw(lookups) {
      update(lookups);
      // A waiting hand goes on top of the rows already drawn, which is much quicker.
      if (state !== drawn || !view.rows.length) draw();
      drawn = state;
      const { row } = fromTemplate("waiting-undo-bar").firstElementChild.dataset;
      drawProvisional(board, view, row, lookups.sides);
    },
  };
}
