// The sheet of somebody who only watches.
import { accept, draw, state } from "./board.js";
import { enableOfflineStandings, updateAmounts } from "./standings.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";

enableOfflineStandings();
follow({
  onOnline: updateAmounts,
  version: () => state.version,
  onState(fresh) {
    if (!accept(fresh)) return;
    draw();
    updateAmounts();
    if (state.ended) location.replace(`${session.url}next/`);
  },
});
