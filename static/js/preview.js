// Shows on the entry form who plays, and what each button would pay or why it cannot be pressed.
import { first, forecast, lineup, partnersIn, pilesIn, signed, typedPayouts } from "./forecast.js";
import { hasNumbers, validate } from "./validation.js";

// Writing the same text again would still make the browser redo the layout.
export function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function setAttribute(element, name, value) {
  if (typeof value === "boolean") element.toggleAttribute(name, value);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

const textFor = ({ words }, [word, figure]) => words[word].replace("%(points)s", figure);
const paid = ({ names }, payouts, keys) => keys.map((k) => `${names[k]} ${signed(payouts[k])}`);

function showNames(form, values, playing) {
  const { lookups } = form;
  const caller = first(values, "caller");
  const partners = partnersIn(lookups, values, playing);
  for (const button of form.all(".names button")) {
    const key = button.dataset.player;
    const role = key === caller ? "caller" : partners.includes(key) ? "partner" : "";
    setAttribute(button, "hidden", !playing.includes(key) && !role);
    setAttribute(button, "disabled", !caller && !role && lookups.dummies.includes(key));
    setAttribute(button, "data-role", role);
    setAttribute(button, "aria-pressed", String(Boolean(role)));
    write(button.lastElementChild, lookups.words[role] ?? "");
  }
  const isAlone = (values.partner || values.in_monte) && !partners.length;
  const question = !caller ? "askCaller" : isAlone || partners.length ? "askResult" : "askPartner";
  write(form.all("h2")[0], lookups.words[question]);
  for (const unit of form.all(".bands small"))
    write(unit, unit.dataset[isAlone ? "alone" : "paired"]);
  for (const button of form.all("[value=announce]")) {
    setAttribute(button, "disabled", !caller || hasNumbers(values));
  }
}

function showPiles(form, values) {
  pilesIn(form.lookups, values).forEach((pile, side) => {
    const [field] = form.all(`#points${side}`);
    const follows = pile !== null && pile >= 0;
    setAttribute(field, "placeholder", follows ? String(pile) : field.dataset.hint);
    setAttribute(field, "data-follows", follows);
  });
}

function showResults(form, values) {
  const { lookups, table } = form;
  for (const button of form.all(".results button")) {
    const error = validate(lookups, values, table, button.value);
    const row = error ? {} : forecast(lookups, values, table, button.value);
    const blocker = error ?? (row.lacks && [row.lacks]);
    const winners = lookups.seats.filter((key) => row.payouts?.[key] > 0);
    const keys = row.caller ? [row.caller, ...row.partners] : winners;
    const pays = [
      ...(row.counts ? [row.counts.join("–")] : []),
      ...paid(lookups, row.payouts, keys),
    ];
    setAttribute(button, "disabled", Boolean(blocker));
    write(button.querySelector("small"), blocker ? textFor(lookups, blocker) : pays.join(" · "));
  }
}

function showPenalties(form, playing) {
  const { lookups } = form;
  const columns = [...lookups.seats, ...lookups.dummies];
  const last = columns.filter((key) => form.table.last?.includes(key));
  const isWhole = last.length === playing.length && last.length === form.table.last.length;
  const differs = isWhole && String(last) !== String(playing);
  for (const part of form.all("[data-if-last]")) setAttribute(part, "hidden", !differs);
  for (const button of form.all("[data-offender]")) {
    const { offender } = button.dataset;
    const isForLast = Boolean(button.closest("[data-if-last]"));
    setAttribute(button, "hidden", !(isForLast ? last : playing).includes(offender));
    if (isForLast) setAttribute(button, "value", `penalty:${offender}:${last}`);
    write(button.lastElementChild, signed(lookups.penalty.playing));
  }
}

function showNumbers(form, values) {
  const isTyped = hasNumbers(values);
  const total = Object.values(typedPayouts(form.lookups, values)).reduce((sum, n) => sum + n, 0);
  for (const button of form.all("[data-offender], .more [value=passed], .more [value=void]")) {
    setAttribute(button, "disabled", isTyped);
  }
  for (const button of form.all("[data-numbers]")) setAttribute(button, "disabled", !isTyped);
  for (const sum of form.all("[data-sum]")) {
    write(sum, isTyped ? textFor(form.lookups, ["sum", signed(total)]) : "");
  }
  setAttribute(form.all("[name=sum]")[0], "value", isTyped ? String(total) : "");
}

export function preview(form, values) {
  const { lookups, table } = form;
  const { dealer, out, playing } = lineup(lookups, values, table);
  const asDue = String(out) === String(lookups.out[dealer]);
  const deals = lookups.words.deals.replace("%(dealer)s", () => lookups.names[dealer]);
  write(form.all("[data-hand]")[0], lookups.words.hand.replace("%(number)s", table.number));
  write(form.all("[data-lineup]")[0], asDue ? lookups.lineups[dealer] : deals);
  if (lookups.quotes) showNames(form, values, playing);
  else showPiles(form, values);
  showResults(form, values);
  if (!values.more) return;
  showPenalties(form, playing);
  showNumbers(form, values);
}
