// With nothing to save, the seats page's Back needs no server, so it also works without a signal.
const form = document.getElementById("seating");
const isChanged = (field) => field.value !== field.defaultValue;

document.getElementById("back").addEventListener("click", (event) => {
  if (form.querySelector(".error") || [...form.querySelectorAll("input")].some(isChanged)) return;
  event.preventDefault();
  location.assign(document.body.dataset.url);
});
