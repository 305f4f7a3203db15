// The editor, or the payouts above its rules, are swapped whole, and come back taller or shorter.
// This keeps the control that was just used under the finger.
const topOf = (id) => document.getElementById(id)?.getBoundingClientRect().top;
let held;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const used = detail.requestConfig.triggeringEvent?.target;
  // The answers to a question go away with it, but this button near them stays.
  const id = used?.closest("#house-rules") && (used.id || "save-preset");
  held = id && { id, top: topOf(id) };
});
document.addEventListener("htmx:afterSwap", () => {
  if (held) scrollBy(0, topOf(held.id) - held.top || 0);
  held = null;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.id !== "preset-name") return;
  event.preventDefault();
  document.getElementById("save-preset").click();
});

// 60–60 decides nothing where every bid is raised.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "min_bid" || !(target.value >= 61)) return;
  const before = topOf(target.id);
  document.getElementById("ask-tie")?.toggleAttribute("hidden", target.value > 61);
  scrollBy(0, topOf(target.id) - before);
});
