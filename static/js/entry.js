// The entry form: three taps on top of ordinary fields, with the payouts on the buttons.
import { first, forecast, lineup, numberIn, partnersIn, signed } from "./forecast.js";

const NOT_CONTENT = ["csrfmiddlewaretoken", "key", "seen", "playing"];
const UNTICKED_BY_A_SECOND_TAP = ["partner", "suit", "called_out"];

// Writing the same text again would still make the browser lay the form out anew.
function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function put(field, chosen) {
  if (["radio", "checkbox"].includes(field.type)) field.checked = chosen.includes(field.value);
  else if (field.value !== (chosen[0] ?? "")) field.value = chosen[0] ?? "";
}

export class EntryForm {
  constructor(form, onEdit = () => {}) {
    this.form = form;
    this.adopt();
    const edited = () => {
      onEdit();
      this.refresh();
    };
    form.addEventListener("click", (event) => this.tapped(event.target) && edited());
    form.addEventListener("input", (event) => {
      this.follow(event.target);
      if (event.target.name !== "more") edited();
    });
  }

  adopt() {
    this.root = this.form.querySelector(".entry");
    this.lookups = JSON.parse(this.one("#lookups").textContent);
    const { number, dealer, carry, race } = this.root.dataset;
    this.table = { number, dealer, carry: Number(carry), race: JSON.parse(race) };
    this.root.classList.add("enhanced");
    this.refresh();
  }

  /** Swaps in new markup, keeping what was entered and where the cursor was. */
  replace(markup) {
    const { values } = this;
    const typingIn = this.one("input:not([type]):focus")?.name;
    this.root.replaceWith(markup);
    this.adopt();
    this.fill(values);
    this.refresh();
    this.one(`[name="${typingIn}"]`)?.focus();
  }

  get isBlank() {
    const lowestBand = this.one("[name=band]")?.value;
    return Object.entries(this.values).every(
      ([name, [value]]) => name === "more" || value === (name === "band" ? lowestBand : "+"),
    );
  }

  one(selector) {
    return this.form.querySelector(selector);
  }

  all(selector) {
    return [...this.form.querySelectorAll(selector)];
  }

  get values() {
    const values = {};
    for (const [name, value] of new FormData(this.form)) {
      if (value !== "" && !NOT_CONTENT.includes(name)) (values[name] ??= []).push(value);
    }
    return values;
  }

  set(name, ...chosen) {
    for (const field of this.all(`[name="${name}"]:not(button, [type=hidden])`)) put(field, chosen);
  }

  /** Call `refresh` afterwards. */
  fill(values) {
    const blank = { band: [this.one("[name=band]")?.value], multiplier: [""] };
    for (const field of this.all("input[name]:not([type=hidden]), select")) {
      const unset = field.name.startsWith("sign:") ? ["+"] : (blank[field.name] ?? []);
      put(field, values[field.name] ?? unset);
    }
    for (const fold of this.all("details")) {
      fold.open = [...fold.querySelectorAll("input[inputmode]")].some((field) => field.value);
    }
    if (values.bid) this.matchBand();
    this.showError();
  }

  showError(place, message) {
    for (const slot of this.all("[data-error]")) write(slot, "");
    for (const field of this.all("[aria-invalid]")) field.removeAttribute("aria-invalid");
    if (!message) return;
    const slot = this.one(`[data-error=${place}]`) ?? this.one("[data-error=form]");
    slot.textContent = message;
    slot.closest("details")?.setAttribute("open", "");
    if (slot.closest(".more")) this.set("more", "on");
    for (const field of this.all(`[aria-describedby="${slot.id}"]`)) {
      field.setAttribute("aria-invalid", "true");
    }
    slot.scrollIntoView({ block: "center" });
  }

  /** Handles the taps that fire no input event, and says whether this was one. */
  tapped(target) {
    const caller = first(this.shown, "caller");
    const key = target.closest(".names button")?.dataset.player;
    if (key === undefined) {
      const again = target.type === "radio" && first(this.shown, target.name) === target.value;
      if (!again || !UNTICKED_BY_A_SECOND_TAP.includes(target.name)) return false;
      target.checked = false;
    } else if (key === caller) this.set("caller");
    else if (key === first(this.shown, "partner")) this.set("partner");
    else this.set(caller ? "partner" : "caller", key);
    if (this.lookups.inMonte !== "choose" && key && caller) this.set("in_monte");
    this.fillMontePartner();
    return true;
  }

  /** Keeps the other fields in step with one that was changed. */
  follow({ name, value, checked }) {
    if (name === "band") this.set("bid");
    if (name === "bid") this.matchBand();
    if (name === "dealer") this.set("out");
    if (name === "partner" && value === "carichi") ["bid", "rank", "suit"].forEach((n) => this.set(n));
    if (name === "partner") this.set("in_monte");
    if (name === "in_monte") this.set("partner");
    if (name === "in_monte") this.fillMontePartner();
    if (/^points\d/.test(name)) this.fillOtherSide(name);
    if (name.startsWith("marriages") && checked) {
      for (const box of this.all(`[name^=marriages][value="${value}"]`)) {
        box.checked = box.name === name;
      }
    }
  }

  matchBand() {
    const bid = numberIn(this.values, "bid");
    const band = this.all("[name=band]").findLast((field) => Number(field.value) <= bid);
    if (band) this.set("band", band.value);
  }

  fillMontePartner() {
    const values = this.values;
    if (!values.in_monte || !values.caller || this.lookups.inMonte === "choose") return;
    const { playing } = lineup(this.lookups, values, this.table);
    const next = playing[(playing.indexOf(values.caller[0]) + 1) % playing.length];
    this.set("partner", this.lookups.inMonte === "right" ? next : "alone");
  }

  fillOtherSide(typed) {
    const values = this.values;
    const names = this.lookups.sides.map((_, side) => `points${side}`);
    const others = names.filter((name) => name !== typed);
    const free = others.filter((name) => !values[name] || name === this.filledIn);
    if (values.called_out || (others.length > 1 && free.length !== 1)) return;
    this.filledIn = free[0] ?? others[0];
    const given = names.filter((name) => name !== this.filledIn).map((n) => numberIn(values, n));
    const rest = given.reduce((left, pile) => left - pile, this.lookups.dealPoints);
    this.set(this.filledIn, given.includes(null) || rest < 0 ? "" : String(rest));
  }

  refresh() {
    const { lookups, table } = this;
    const { dealer, out, playing } = lineup(lookups, this.values, table);
    for (const role of ["caller", "partner", "second_partner"]) {
      const key = first(this.values, role);
      if (key in lookups.names && !playing.includes(key)) this.set(role);
    }
    const second = this.one("[data-second-partner]");
    if (second) second.hidden = numberIn(this.values, "bid") !== lookups.dealPoints;
    if (second?.hidden) this.set("second_partner");
    const values = (this.shown = this.values);

    const asDue = String(out) === String(lookups.out[dealer]);
    const deals = lookups.words.deals.replace("%(dealer)s", () => lookups.names[dealer]);
    write(this.one("h2"), lookups.words.hand.replace("%(number)s", table.number));
    write(this.one("[data-lineup]"), asDue ? lookups.lineups[dealer] : deals);
    const shownPlaying = this.one("[name=playing]");
    if (shownPlaying) shownPlaying.value = playing.join();
    for (const button of this.all("[value^='penalty:']")) {
      const { payouts } = forecast(lookups, values, table, button.value);
      write(button.lastElementChild, signed(payouts[button.value.split(":")[1]]));
    }
    if (lookups.quotes) this.showContract(values, playing);
    else this.showDeal(values);
  }

  showContract(values, playing) {
    const { lookups } = this;
    const caller = first(values, "caller");
    const partners = partnersIn(lookups, values);
    for (const button of this.all(".names button")) {
      const key = button.dataset.player;
      const role = key === caller ? "caller" : partners.includes(key) ? "partner" : "";
      button.hidden = !playing.includes(key);
      button.disabled = !caller && lookups.dummies.includes(key);
      button.dataset.role = role;
      button.setAttribute("aria-pressed", Boolean(role));
      write(button.lastElementChild, lookups.words[role] ?? "");
    }
    for (const option of this.all("[name=second_partner] option")) {
      const taken = [caller, first(values, "partner")].includes(option.value);
      option.hidden = Boolean(option.value) && (taken || !playing.includes(option.value));
    }
    const isAlone = values.partner && !partners.length;
    const isCarichi = first(values, "partner") === "carichi";
    for (const unit of this.all(".bands small")) {
      write(unit, unit.dataset[isAlone ? "alone" : "paired"]);
    }
    for (const band of this.all(".bands input")) band.disabled = isCarichi;

    const hasSide = values.partner || (values.in_monte && lookups.inMonte === "alone");
    const wanted = !caller ? "pickCaller" : hasSide ? "" : "pickPartner";
    for (const button of this.all(".results button")) {
      const { payouts, lacks } = forecast(lookups, values, this.table, button.value);
      button.disabled = Boolean(wanted || lacks) || (button.value === "draw" && isCarichi);
      write(
        button.querySelector("small"),
        lookups.words[wanted || lacks] ??
          [caller, ...partners].map((k) => `${lookups.names[k]} ${signed(payouts[k])}`).join(" · "),
      );
    }
    const announce = this.one("[value=announce]");
    if (announce) announce.disabled = !caller;
  }

  showDeal(values) {
    const { lookups } = this;
    const { payouts, counts, lacks } = forecast(lookups, values, this.table, "deal");
    const button = this.one(".results button");
    const winners = lookups.seats.filter((key) => payouts?.[key] > 0);
    const prizes = winners.map((key) => `${lookups.names[key]} ${signed(payouts[key])}`);
    button.disabled = Boolean(lacks);
    write(button.lastElementChild, lookups.words[lacks] ?? [counts.join("–"), ...prizes].join(" · "));
  }
}
