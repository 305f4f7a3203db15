// htmx replaces the whole editor, or the payouts above it, and their height can change.
// This scrolls so that the control that was just used stays under the finger.
const topOf = (id) => document.getElementById(id)?.getBoundingClientRect().top;
let anchor;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const used = detail.requestConfig.triggeringEvent?.target;
  // A question's buttons disappear once it is answered, so a button near them is the anchor.
  const id = used?.closest("#house-rules") && (used.id || "save-preset");
  anchor = id && { id, top: topOf(id) };
});
document.addEventListener("htmx:afterSwap", () => {
  if (anchor) scrollBy(0, topOf(anchor.id) - anchor.top || 0);
  anchor = null;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.id !== "preset-name") return;
  event.preventDefault();
  document.getElementById("save-preset").click();
});

// The question about a 60–60 tie does not apply if the lowest bid is above 61.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "min_bid" || !(target.value >= 61)) return;
  const before = topOf(target.id);
  document.getElementById("ask-tie")?.toggleAttribute("hidden", target.value > 61);
  scrollBy(0, topOf(target.id) - before);
});
