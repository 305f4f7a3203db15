// If nothing has changed, Back on the seats page does not post its form, so it works offline.
const form = document.getElementById("seating");
const isChanged = (field) => field.value !== field.defaultValue;

document.getElementById("back").addEventListener("click", (event) => {
  if (form.querySelector(".error") || [...form.querySelectorAll("input")].some(isChanged)) return;
  event.preventDefault();
  location.assign(document.body.dataset.url);
});
