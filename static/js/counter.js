// The card counter. Each card's worth is the value of its checkbox.
const dialog = document.getElementById("counter");
const total = dialog.querySelector("[data-total]");
let field;

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-count]");
  if (!button) return;
  field = button.form.elements[button.dataset.count];
  dialog.querySelector("form").reset();
  total.textContent = 0;
  dialog.showModal();
});

dialog.addEventListener("input", () => {
  const cards = [...dialog.querySelectorAll(":checked")];
  total.textContent = cards.reduce((sum, card) => sum + Number(card.value), 0);
});

dialog.addEventListener("submit", (event) => {
  if (event.submitter.value !== "use") return;
  field.value = total.textContent;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
