// A preset fills the fields behind it, and changing one of those makes the rules the club's own.
const form = document.getElementById("season");
const details = document.getElementById("formula");

function follow(field) {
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

form.addEventListener("input", ({ target }) => follow(target));

// What was typed before this script arrived holds over a preset that was chosen then.
const early = changedEarly.filter((field) => field.form === form);
const typed = early.filter((field) => details.contains(field)).map((field) => [field, field.value]);
for (const field of early.filter((each) => each.checked)) follow(field);
for (const [field, value] of typed) {
  field.value = value;
  follow(field);
}
