// Reads the spreadsheet again as soon as a role is chosen. Without a script, a button does.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reads-again]")) document.getElementById("read-again").click();
});

// On a phone, the first doubt may lie beyond the edge of a wide table.
for (const box of document.querySelectorAll(".cells")) {
  const doubt = box.querySelector(".open, mark")?.closest("td");
  if (doubt) box.scrollLeft = doubt.offsetLeft + doubt.offsetWidth - box.clientWidth;
}
