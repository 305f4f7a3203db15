// The form for typing in a result. It shows the sum so far, which reveals a forgotten minus.
const form = document.getElementById("result");
const sum = document.getElementById("sum");
const rows = [...form.querySelectorAll(".totals > li")];
const boxOf = (row) => row.querySelector("[type=text]");
const numberIn = (text) => Number(text.replace(/[−–—]/, "-").replace(/\s/g, ""));

function addUp() {
  const totals = rows
    .filter((row) => boxOf(row).value.trim())
    .map((row) => {
      const points = numberIn(boxOf(row).value);
      return row.querySelector(":checked") ? -Math.abs(points) : points;
    });
  const others = form.elements.others?.value.match(/([-−–—] ?)?\d+(?=\s*([,;]|$))/gm) ?? [];
  totals.push(...others.map(numberIn));
  const total = totals.reduce((a, b) => a + b, 0);
  const signed = total > 0 ? `+${total}` : String(total).replace("-", "−");
  const text = sum.dataset.text.replace(" · ", "\n").replace("{people}", totals.length);
  sum.textContent = text.replace("{sum}", Number.isNaN(total) ? "?" : signed);
}

form.addEventListener("input", addUp);
form.addEventListener("change", ({ target }) => {
  const row = target.checked && target.closest(".totals > li");
  if (row && !boxOf(row).value) boxOf(row).focus();
});
// Enter goes to the next person. It would otherwise save half a table.
form.addEventListener("keydown", (event) => {
  const index = rows.findIndex((row) => boxOf(row) === event.target);
  if (event.key !== "Enter" || index < 0) return;
  event.preventDefault();
  (rows[index + 1] ? boxOf(rows[index + 1]) : form.querySelector(".primary")).focus();
});
addEventListener("pageshow", addUp);
addUp();
