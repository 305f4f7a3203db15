// Narrows the list of games to those that fit the names typed, or the name searched for.
const names = document.getElementById("names");
const search = document.getElementById("variant-search");
const games = [...document.querySelectorAll("[data-people]")];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function narrow() {
  const count = String(names.value.split(/[\n,;\t]/).filter((name) => name.trim()).length);
  const sought = plain(search.value);
  const found = games.filter(({ dataset }) =>
    sought ? plain(dataset.names).includes(sought) : dataset.people.split(" ").includes(count),
  );
  for (const game of games) {
    const isChosen = game.querySelector("input").checked;
    game.hidden = !isChosen && !found.includes(game) && Boolean(sought || found.length);
  }
  document.getElementById("no-variant").hidden = !sought || found.length > 0;
}

search.hidden = false;
search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
search.addEventListener("input", narrow);
names.addEventListener("input", narrow);
narrow();
