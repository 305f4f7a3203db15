// Sends the next step of a long import. Without a script, its button does.
const form = document.getElementById("next-step");
const [arrival] = performance.getEntriesByType("navigation");
// Going back from the club must not start it again. The pause lets the figures be painted.
if (arrival?.type !== "back_forward") setTimeout(() => form.submit(), 100);
