// The main screen, for somebody who only watches.
import { accept, draw, state } from "./board.js";
import { keepAmounts, offerStandings } from "./standings.js";
import { session } from "./storage.js";
import { follow } from "./stream.js";

offerStandings();
follow({
  onOnline: keepAmounts,
  version: () => state.version,
  onState(fresh) {
    if (!accept(fresh)) return;
    draw();
    keepAmounts();
    if (state.ended) location.replace(`${session.url}next/`);
  },
});
