// The usual stakes, as buttons that fill in the box beside them.
const group = document.getElementById("play-for");
const { stake, currency, play_for: answer } = group.form.elements;
const buttons = [...group.querySelectorAll("[data-stake]")];

function formatStake(button, options) {
  const amount = Number(button.dataset.stake);
  const digits = amount % 1 ? 2 : 0;
  return amount.toLocaleString(document.documentElement.lang, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    ...options,
  });
}

function draw() {
  const typed = Number(stake.value.replace(",", "."));
  const money = { style: "currency", currency: currency.value, currencyDisplay: "narrowSymbol" };
  for (const button of buttons) {
    button.hidden = false;
    button.textContent = formatStake(button, money);
    button.setAttribute("aria-pressed", Number(button.dataset.stake) === typed);
  }
}

function choose(button) {
  stake.value = formatStake(button);
  stake.dispatchEvent(new Event("input", { bubbles: true }));
}

function onChange(changed) {
  if (changed === stake) answer.value ||= "money";
  else if (!stake.value && ["money", "kitty"].includes(answer.value)) choose(buttons[0]);
  draw();
}

for (const button of buttons) button.addEventListener("click", () => choose(button));
group.addEventListener("input", ({ target }) => onChange(target));
// Waits until a draft has been restored, so that a suggested stake does not replace its stake.
addEventListener("pageshow", ({ persisted }) => {
  const last = changedEarly.filter((field) => group.contains(field)).pop();
  if (last && !persisted) onChange(last);
});
currency.addEventListener("change", draw);
group.form.addEventListener("restored", draw);
draw();
