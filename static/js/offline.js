// Stores this page and its files for the service worker, which misses the very first visit.
const SCREEN = /^\/(s\/[0-9a-f]{32}\/)?$/;

async function storeMissing(cacheName, urls) {
  const cache = await caches.open(cacheName);
  for (const url of urls) {
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
  }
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
  } catch {
    // No room, or no connection: the next visit tries again.
  }
}
