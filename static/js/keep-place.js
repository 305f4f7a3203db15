// A form within [data-keep-place] answers with its own page again. This brings that page back as
// it was left: scrolled to the same spot, with its folds open and the other forms still filled in.
const KEY = "place";
const LONGEST_WAIT_MS = 60_000;

const all = (selector) => [...document.querySelectorAll(selector)];
const topOf = (element) => element.getBoundingClientRect().top;
// An amount typed for a debt must not outlive a change to that debt.
const labelOf = (field) => field.id + (field.closest("li")?.textContent ?? "");

function note({ target: form, submitter }) {
  const part = form.closest("[data-keep-place]");
  if (!part || submitter?.matches("[data-leaves]")) return;
  const anchor = form.closest("[id]");
  const others = all("[data-keep-place] :is(input, select)[id]").filter((f) => f.form !== form);
  const place = {
    at: Date.now(),
    part: part.id,
    anchor: anchor.id,
    top: topOf(anchor),
    scrollY,
    folds: all("main details[id][open]")
      .filter((fold) => !form.contains(fold))
      .map((fold) => fold.id),
    typed: Object.fromEntries(others.map((field) => [labelOf(field), field.value])),
  };
  sessionStorage.setItem(KEY, JSON.stringify(place));
}

function restore(place) {
  for (const id of place.folds) document.getElementById(id)?.setAttribute("open", "");
  for (const field of all("[data-keep-place] :is(input, select)[id]")) {
    field.value = place.typed[labelOf(field)] ?? field.value;
  }
  // The fragment is for browsers without scripts, and would scroll the page once more.
  history.replaceState(null, "", location.pathname + location.search);
  const anchor = document.getElementById(place.anchor);
  scrollTo(0, anchor ? scrollY + topOf(anchor) - place.top : place.scrollY);
  // What stands above may have shrunk by more than there is to scroll back.
  const risen = anchor ? place.top - topOf(anchor) : 0;
  if (risen >= 1) document.getElementById(place.part).style.marginTop = `${risen}px`;
  document.querySelector("[autofocus]")?.scrollIntoView({ block: "nearest" });
}

try {
  const place = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  addEventListener("submit", note, true);
  const isFresh = place && Date.now() - place.at < LONGEST_WAIT_MS;
  if (isFresh && document.getElementById(place.part)) restore(place);
} catch {
  // With storage blocked, the fragment still leads back to the list.
}

// The amount's field takes the place of "In part", ready to be typed in.
document.addEventListener("click", (event) => {
  const fold = event.target.closest(".paying summary")?.parentElement;
  if (!fold) return;
  event.preventDefault();
  fold.open = true;
  fold.querySelector("input").focus();
});
