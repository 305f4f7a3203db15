// Seats a club's members in the order in which their names are tapped, or counts them for a draw.
const form = document.getElementById("start");
const order = form.elements.order;
const boxes = [...form.querySelectorAll("[name=member]")];
const members = [...form.querySelectorAll("#members [name=member]")];
const tickAll = document.getElementById("tick-all");
const draw = document.getElementById("draw");
const count = draw.querySelector("[data-count]");
const oneTable = document.getElementById("one-table");

let tickedBefore = [];

function numberSeats(needsDraw) {
  const tapped = changedEarly.filter((field) => boxes.includes(field));
  const ticked = [...tapped, ...boxes].filter((box) => box.checked).map((box) => box.value);
  const kept = order.value.split(" ").filter((member) => ticked.includes(member));
  const seats = [...new Set([...kept, ...ticked])];
  order.value = seats.join(" ");
  for (const box of boxes) {
    const seat = seats.indexOf(box.value) + 1 || "";
    box.parentElement.querySelector("[data-seat]").textContent = seat && needsDraw ? "✓" : seat;
  }
}

function update() {
  const guests = form.elements.guests.value.split(/[,;\n]/).filter((name) => name.trim());
  const people = boxes.filter((box) => box.checked).length + guests.length;
  tickAll?.setAttribute(
    "aria-pressed",
    members.every((box) => box.checked),
  );
  count.textContent = people ? count.dataset.count.replace("{count}", people) : "";
  if (!oneTable) return;
  const needsDraw = people > Number(form.dataset.most);
  draw.classList.toggle("primary", needsDraw);
  oneTable.classList.toggle("primary", !needsDraw);
  numberSeats(needsDraw);
}

// A second tap restores the ticks from before the first.
tickAll?.addEventListener("click", () => {
  const ticked = members.filter((box) => box.checked);
  const wanted = ticked.length < members.length ? members : tickedBefore;
  tickedBefore = ticked.length < members.length ? ticked : [];
  for (const box of members) box.checked = wanted.includes(box);
  update();
});

tickAll?.removeAttribute("hidden");
document.getElementById("tap-order")?.removeAttribute("hidden");
form.addEventListener("input", update);
addEventListener("pageshow", update); // by then, Back has restored the ticks
