// The form for correcting or inserting a hand, which posts like any other form.
import "./counter.js";
import { EntryForm } from "./entry.js";

new EntryForm(document.getElementById("entry"));
