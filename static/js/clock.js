// Updates the time left, and the clock of the table view, between updates from the server.
export function tick() {
  for (const notice of document.querySelectorAll("[data-ends-at]")) {
    const { endsAt, left, one = left, over, now } = notice.dataset;
    // If the page gives the server's time, a screen with a wrong clock still counts correctly.
    if (now) notice.ahead ??= Date.now() / 1000 - now;
    const minutes = Math.ceil((endsAt - Date.now() / 1000 + (notice.ahead ?? 0)) / 60);
    const text = (minutes === 1 ? one : left).replace("%(time)s", `${minutes} min`);
    notice.firstElementChild.textContent = minutes > 0 ? text : over;
    notice.classList.toggle("warning", minutes <= 0);
  }
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const options = { timeZone: clock.dataset.clock, timeStyle: "short", hourCycle: "h23" };
    clock.textContent = new Date().toLocaleTimeString(document.documentElement.lang, options);
  }
}

setInterval(tick, 5000);
document.addEventListener("visibilitychange", tick);
