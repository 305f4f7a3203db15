// A season's form. A preset fills in the fields. Changing a field selects "Our own rules".
const form = document.getElementById("season");
const details = document.getElementById("formula");

function onChange(field) {
  if (field.name !== "preset") {
    if (details.contains(field) && field.name !== "min_hands") form.elements.preset.value = "own";
  } else if (field.dataset.values) {
    for (const [name, value] of Object.entries(JSON.parse(field.dataset.values))) {
      form.elements[name].value = value;
    }
  } else {
    details.open = true;
  }
}

form.addEventListener("input", ({ target }) => onChange(target));

// If both came before this script loaded, typed values win over the chosen preset.
const early = changedEarly.filter((field) => field.form === form);
const typed = early.filter((field) => details.contains(field)).map((field) => [field, field.value]);
for (const field of early.filter((each) => each.checked)) onChange(field);
for (const [field, value] of typed) {
  field.value = value;
  onChange(field);
}
