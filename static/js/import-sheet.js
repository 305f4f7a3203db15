// Reads the spreadsheet again as soon as a role is chosen. Without a script, a button does.
const PLACE = "import-place";
const boxes = [...document.querySelectorAll(".cells")];

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-reads-again]")) return;
  if (target.closest(".cells")) sessionStorage.setItem(PLACE, target.name);
  document.getElementById("read-again").click();
});

// On a phone, the column just changed or the first doubt may lie beyond the edge of the table.
const changed = sessionStorage.getItem(PLACE);
sessionStorage.removeItem(PLACE);
for (const box of boxes) {
  const menu = [...box.querySelectorAll("select")].find(({ name }) => name === changed);
  const doubt = box.querySelector(".open, mark");
  const cell = (doubt ?? menu)?.closest("td");
  if (cell) box.scrollLeft = cell.offsetLeft + cell.offsetWidth - box.clientWidth;
  if (menu && !doubt) box.scrollIntoView({ block: "center" });
}
