// A form inside [data-keep-place] reloads its own page. This restores that page as it was: the
// scroll position, the open <details>, and what was typed in the other forms.
const KEY = "place";
const MAX_AGE_MS = 60_000;

const all = (selector) => [...document.querySelectorAll(selector)];
const topOf = (element) => element.getBoundingClientRect().top;
// The key includes the row's text, so an amount typed for a debt is dropped if the debt changes.
const keyOf = (field) => field.id + (field.closest("li")?.textContent ?? "");

function savePlace({ target: form, submitter }) {
  const part = form.closest("[data-keep-place]");
  if (!part || submitter?.matches("[data-leaves-page]")) return;
  const anchor = form.closest("[id]");
  const others = all("[data-keep-place] :is(input, select)[id]").filter((f) => f.form !== form);
  const place = {
    at: Date.now(),
    part: part.id,
    anchor: anchor.id,
    top: topOf(anchor),
    scrollY,
    openDetails: all("main details[id][open]")
      .filter((details) => !form.contains(details))
      .map((details) => details.id),
    typed: Object.fromEntries(others.map((field) => [keyOf(field), field.value])),
  };
  sessionStorage.setItem(KEY, JSON.stringify(place));
}

function restore(place) {
  for (const id of place.openDetails) document.getElementById(id)?.setAttribute("open", "");
  for (const field of all("[data-keep-place] :is(input, select)[id]")) {
    field.value = place.typed[keyOf(field)] ?? field.value;
  }
  // The fragment is for browsers without scripts, and would scroll the page once more.
  history.replaceState(null, "", location.pathname + location.search);
  const anchor = document.getElementById(place.anchor);
  scrollTo(0, anchor ? scrollY + topOf(anchor) - place.top : place.scrollY);
  // The content above may have shrunk by more than the page can scroll back.
  const gap = anchor ? place.top - topOf(anchor) : 0;
  if (gap >= 1) document.getElementById(place.part).style.marginTop = `${gap}px`;
  document.querySelector("[autofocus]")?.scrollIntoView({ block: "nearest" });
}

try {
  const place = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  addEventListener("submit", savePlace, true);
  const isFresh = place && Date.now() - place.at < MAX_AGE_MS;
  if (isFresh && document.getElementById(place.part)) restore(place);
} catch {
  // With storage blocked, the fragment still leads back to the list.
}

// Tapping "In part" replaces it with the field for the amount, and focuses that.
document.addEventListener("click", (event) => {
  const details = event.target.closest(".paying summary")?.parentElement;
  if (!details) return;
  event.preventDefault();
  details.open = true;
  details.querySelector("input").focus();
});
