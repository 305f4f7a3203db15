// Narrows a long list of people to those whose name holds what is typed.
const box = document.getElementById("search");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function narrow() {
  for (const person of document.querySelectorAll("#people [data-name]")) {
    person.hidden = !plain(person.dataset.name).includes(plain(box.value));
  }
}

box.hidden = false;
box.addEventListener("input", narrow);
narrow();
