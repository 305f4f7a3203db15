// The form for correcting or inserting a hand, which posts like any other form.
import "./counter.js";
import { EntryForm } from "./entry.js";
import { isSupported } from "./supported.js";

if (isSupported) new EntryForm(document.getElementById("entry"));
