// The screen that starts an evening.
import { keepDraft } from "./start/draft.js";
import { followGame } from "./start/game.js";
import { Names } from "./start/names.js";

const form = document.getElementById("start");
const names = new Names(form);
followGame(form, names);
keepDraft(form, names);
