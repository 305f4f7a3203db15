// Stores this page and its files for the service worker, which misses the very first visit.
const SCREEN = /^\/(s\/[0-9a-f]{32}\/)?$/;

// Taken before any script has changed it, which spares fetching the page a second time.
const served = SCREEN.test(location.pathname) && document.documentElement.outerHTML;

async function storeMissing(cacheName, urls) {
  const cache = await caches.open(cacheName);
  const store = async (url) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(url);
  await Promise.all([...new Set(urls)].map(store));
}

async function storeThisPage() {
  const pages = await caches.open("pages");
  if (await pages.match(location.pathname, { ignoreVary: true })) return;
  // Every page has the same policy.
  const headers = new Headers((await pages.match("/offline/", { ignoreVary: true })).headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  await pages.put(location.pathname, new Response(`<!DOCTYPE html>${served}`, { headers }));
}

// The installed app starts at the home page, whose stored copy may be older than this session.
async function listOnTheHomePage() {
  const pages = await caches.open("pages");
  const home = await pages.match("/", { ignoreVary: true });
  if (home && !(await home.text()).includes(`"${location.pathname}"`)) await pages.add("/");
}

// So that a table's card, scanned again without a signal, still leads to its sheet.
async function storeCard() {
  const card = document.getElementById("card")?.dataset.url;
  if (card) await (await caches.open("pages")).put(card, Response.redirect(location.pathname));
}

// Asks the newest worker. Chromium can leave it waiting while an earlier release's serves the page.
function dropEarlierReleases(workers) {
  const ask = () => (workers.installing ?? workers.waiting ?? workers.active)?.postMessage("tidy");
  workers.addEventListener("updatefound", ask);
  ask();
}

export async function keepForOffline() {
  const files = performance
    .getEntriesByType("resource")
    .map((entry) => new URL(entry.name).pathname)
    .filter((path) => path.startsWith("/static/"));
  let workers;
  try {
    workers = await navigator.serviceWorker.register("/sw.js");
    if (!served) return;
    await storeMissing("files", files);
    await storeMissing("pages", ["/offline/"]);
    await storeThisPage();
    await storeCard();
    await listOnTheHomePage();
  } catch {
    // No room, or no connection: the next visit tries again.
  }
  if (workers) dropEarlierReleases(workers);
}
