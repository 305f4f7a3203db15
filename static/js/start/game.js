// Updates the line that names the game, and filters the games by the number of players or a search.
const byId = (id) => document.getElementById(id);
const normalise = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const isChosen = (game) => game.querySelector("input").checked;
const takes = (game, count) => game.dataset.people.split(" ").includes(String(count));

export function followGame(form, names) {
  const games = [...form.querySelectorAll("[data-people]")];
  const [search, note, everything] = ["variant-search", "game-note", "all-games"].map(byId);
  let showsAll = false;

  function draw() {
    const { count } = names;
    const query = normalise(search.value);
    const fitting = games.filter((game) => takes(game, count));
    const named = games.filter((game) => normalise(game.dataset.names).includes(query));
    const shown = query || showsAll || !fitting.length ? named : fitting;
    for (const game of games) game.hidden = !isChosen(game) && !shown.includes(game);
    byId("no-variant").hidden = named.length > 0;
    everything.hidden = shown !== fitting;

    const chosen = games.find(isChosen);
    const hasWrongCount = fitting.length > 0 && !takes(chosen, count);
    const tie = form.querySelector("#ask-tie:not([hidden]) :checked")?.value;
    byId("game-name").textContent = chosen.dataset.name;
    note.classList.toggle("bad", hasWrongCount);
    note.textContent = hasWrongCount
      ? note.dataset.misfit.replace("{count}", count)
      : (note.dataset[tie] ?? chosen.dataset.summary);
  }

  search.hidden = false;
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  everything.addEventListener("click", () => {
    showsAll = true;
    draw();
    games.find(isChosen).querySelector("input").focus();
  });
  for (const type of ["input", "restored", "htmx:afterSwap"]) addEventListener(type, draw, true);
  draw();
}
