// The main screen, for somebody who only watches.
import { accept, draw, state } from "./board.js";
import { follow } from "./stream.js";

follow({
  version: () => state.version,
  onState(fresh) {
    if (!accept(fresh)) return;
    draw();
    if (state.ended) location.reload();
  },
});
