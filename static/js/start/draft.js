// Back and Reload bring the form back as it was left. It is kept with its entry in the history,
// so that a fresh visit starts empty.
const NOT_KEPT = ["csrfmiddlewaretoken", "time_zone", "player"];

function restore(form, saved) {
  const rules = document.getElementById("house-rules");
  const current = new FormData(form);
  let rulesDiffer = false;
  for (const field of form.querySelectorAll("input[name], select, textarea")) {
    if (NOT_KEPT.includes(field.name)) continue;
    const values = saved.getAll(field.name);
    if (rules.contains(field)) rulesDiffer ||= `${values}` !== `${current.getAll(field.name)}`;
    else if (field.type === "radio") field.checked = values.includes(field.value);
    else field.value = values[0] ?? "";
  }
  if (!rulesDiffer) return;
  // Another game has other fields, which only the server can draw.
  const values = { csrfmiddlewaretoken: current.get("csrfmiddlewaretoken"), restore: "1" };
  for (const name of saved.keys()) values[name] ??= saved.getAll(name);
  htmx.ajax("POST", form.dataset.preview, { target: rules, swap: "outerHTML settle:0", values });
}

export function keepDraft(form, names) {
  function save() {
    try {
      history.replaceState({ draft: `${new URLSearchParams(new FormData(form))}` }, "");
    } catch {
      // Safari limits how often. The next change saves it all.
    }
  }

  const draft = history.state?.draft;
  // By then the browser has put back what it remembers itself.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) return;
    if (!draft) return save();
    const saved = new URLSearchParams(draft);
    restore(form, saved);
    names.show(saved.getAll("player"));
    form.dispatchEvent(new Event("restored"));
  });
  for (const type of ["input", "htmx:afterSwap"]) addEventListener(type, save);
}
