// The form for a hand. It adds the three taps (caller, partner, result) to ordinary fields.
// It never changes a field that the player filled in. The buttons show any contradiction.
import { first, numberIn } from "./forecast.js";
import { preview, write } from "./preview.js";
import { hasNumbers } from "./validation.js";

const NOT_CONTENT = /^(csrfmiddlewaretoken|key|seen|seats|due|rule_set|sum)$/;
const UNTICKED_BY_A_SECOND_TAP = ["partner", "suit", "called_out"];

function setField(field, chosen) {
  if (["radio", "checkbox"].includes(field.type)) {
    if (field.checked !== chosen.includes(field.value)) field.checked = !field.checked;
  } else if (field.value !== (chosen[0] ?? "")) field.value = chosen[0] ?? "";
}

export class EntryForm {
  constructor(form, onEdit = () => {}) {
    this.form = form;
    this.readMarkup();
    if (changedEarly.findLast(({ name }) => ["bid", "band"].includes(name))?.name === "bid") {
      this.matchBand();
      this.refresh();
    }
    const edited = () => {
      onEdit();
      this.refresh();
    };
    form.addEventListener("click", (event) => {
      if (event.target.matches("button.sr")) event.preventDefault();
      else if (this.onTap(event.target)) edited();
    });
    form.addEventListener("input", ({ target }) => {
      if (target.name === "bid") this.matchBand();
      if (target.name === "partner") this.set("second_partner");
      if (target.name === "more") this.refresh();
      else edited();
    });
    form.addEventListener("toggle", ({ target }) => this.scrollToOpened(target), true);
  }

  readMarkup() {
    this.root = this.form.querySelector(".entry");
    this.lookups = JSON.parse(this.one("#lookups").textContent);
    const { number, dealer, carry, race, last } = this.root.dataset;
    this.table = { number, dealer, carry: Number(carry), race: JSON.parse(race) };
    this.table.last = last ? last.split(",") : [];
    this.queryCache = new Map();
    this.root.classList.add("enhanced");
    this.refresh();
  }

  /** Swaps in new markup, keeping what was entered and where the cursor was. */
  replace(markup) {
    const { values } = this;
    const typingIn = this.one("input:not([type]):focus")?.name;
    this.root.replaceWith(markup);
    this.readMarkup();
    this.fill(values);
    this.refresh();
    this.one(`[name="${typingIn}"]`)?.focus();
  }

  isBlank(values = this.values) {
    const lowestBand = this.all("[name=band]")[0]?.value;
    return Object.entries(values).every(
      ([name, [value]]) => name === "more" || value === (name === "band" ? lowestBand : "+"),
    );
  }

  one(selector) {
    return this.form.querySelector(selector);
  }

  /** Cached, so use it only for selectors whose matches do not change. */
  all(selector) {
    if (!this.queryCache.has(selector)) {
      this.queryCache.set(selector, [...this.root.querySelectorAll(selector)]);
    }
    return this.queryCache.get(selector);
  }

  get values() {
    const values = {};
    for (const [name, value] of new FormData(this.form)) {
      if (value.trim() === "" || NOT_CONTENT.test(name)) continue;
      values[name] = [...(values[name] ?? []), value];
    }
    return values;
  }

  set(name, ...chosen) {
    for (const field of this.all(`[name="${name}"]:not(button, [type=hidden])`))
      setField(field, chosen);
  }

  /** Call `refresh` afterwards. */
  fill(values) {
    const blank = { band: [this.all("[name=band]")[0]?.value], multiplier: [""] };
    for (const field of this.all("input[name]:not([type=hidden]), select")) {
      const unset = field.name.startsWith("sign:") ? ["+"] : (blank[field.name] ?? []);
      setField(field, values[field.name] ?? unset);
    }
    for (const details of this.all("details")) {
      const isFilled = hasNumbers(values) && Boolean(details.querySelector(".number"));
      if (details.open !== isFilled) details.open = isFilled;
    }
    if (values.bid && !values.band) this.matchBand();
    this.showError();
  }

  showError(place, message) {
    for (const slot of this.all("[data-error]")) write(slot, "");
    for (const field of this.all("[aria-describedby]")) field.removeAttribute("aria-invalid");
    if (!message) return;
    const slot = this.one(`[data-error=${place}]`) ?? this.one("[data-error=form]");
    slot.textContent = message;
    slot.closest("details")?.setAttribute("open", "");
    if (slot.closest(".more")) {
      this.set("more", "on");
      this.refresh();
    }
    for (const field of this.all(`[aria-describedby="${slot.id}"]`)) {
      field.setAttribute("aria-invalid", "true");
    }
    // Waits a frame, until the problem card above the form has its size.
    requestAnimationFrame(() => slot.scrollIntoView({ block: "center" }));
  }

  // A <details> that opens at the bottom of the More panel would show only its heading.
  scrollToOpened(details) {
    const isTapped = details.firstElementChild === this.lastTapped;
    if (details.open && isTapped) details.scrollIntoView({ block: "nearest" });
  }

  /** Handles the taps that fire no input event. Returns whether this was one. */
  onTap(target) {
    this.lastTapped = target;
    const key = target.closest(".names button")?.dataset.player;
    if (key !== undefined) this.onNameTap(key);
    else if (target.matches("[data-empty]")) {
      for (const field of this.all("[name^='number:']")) field.value = "";
    } else {
      const again = target.type === "radio" && first(this.shown, target.name) === target.value;
      if (!again || !UNTICKED_BY_A_SECOND_TAP.includes(target.name)) return false;
      target.checked = false;
    }
    return true;
  }

  onNameTap(key) {
    const { lookups, shown } = this;
    const [caller, partner, second] = ["caller", "partner", "second_partner"].map((role) =>
      first(shown, role),
    );
    const bid = numberIn(shown, "bid") ?? lookups.dealPoints;
    const takesTwo = lookups.needsBid && bid === lookups.dealPoints && partner in lookups.names;
    if (key === caller) this.set("caller");
    else if (key === second) this.set("second_partner");
    else if (key === partner) {
      this.set("partner", second);
      this.set("second_partner");
    } else if (!caller) this.set("caller", key);
    else if (takesTwo) this.set("second_partner", key);
    else {
      this.set("partner", key);
      this.set("second_partner");
    }
  }

  matchBand() {
    const bid = numberIn(this.values, "bid");
    const band = this.all("[name=band]").findLast((field) => Number(field.value) <= bid);
    if (band) this.set("band", band.value);
  }

  refresh() {
    this.shown = this.values;
    preview(this, this.shown);
  }
}
