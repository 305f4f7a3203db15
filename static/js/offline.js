// Stores this page and its files for the service worker, which misses the very first visit.
const SCREEN = /^\/(s\/[0-9a-f]{32}\/)?$/;

async function storeMissing(cacheName, urls) {
  const cache = await caches.open(cacheName);
  for (const url of urls) {
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
  }
}

// The installed app starts at the home page, whose stored copy may be older than this session.
async function listOnTheHomePage() {
  const pages = await caches.open("pages");
  const home = await pages.match("/", { ignoreVary: true });
  if (home && !(await home.text()).includes(`"${location.pathname}"`)) await pages.add("/");
}

export async function keepForOffline() {
  const files = performance
    .getEntriesByType("resource")
    .map((entry) => new URL(entry.name).pathname)
    .filter((path) => path.startsWith("/static/"));
  try {
    await navigator.serviceWorker.register("/sw.js");
    if (!SCREEN.test(location.pathname)) return;
    await storeMissing("files", files);
    await storeMissing("pages", [location.pathname, "/offline/"]);
    await listOnTheHomePage();
  } catch {
    // No room, or no connection: the next visit tries again.
  }
}
