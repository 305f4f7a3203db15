// Seats a club's members in the order in which their names are tapped.
const form = document.getElementById("start");
const order = form.elements.order;
const boxes = [...form.querySelectorAll("[name=member]")];

function number() {
  const tapped = changedEarly.filter((field) => boxes.includes(field));
  const ticked = [...tapped, ...boxes].filter((box) => box.checked).map((box) => box.value);
  const kept = order.value.split(" ").filter((member) => ticked.includes(member));
  const seats = [...new Set([...kept, ...ticked])];
  order.value = seats.join(" ");
  for (const box of boxes) {
    box.parentElement.querySelector("[data-seat]").textContent = seats.indexOf(box.value) + 1 || "";
  }
}

document.getElementById("tap-order")?.removeAttribute("hidden");
form.addEventListener("change", number);
addEventListener("pageshow", number); // by then, Back has restored the ticks
