// Keeps the home page and each session's main screen, with the files they use, for going offline.
// static/js/offline.js fills the same two caches on a visit that this worker did not see.
const SCREEN = /^\/(s\/[0-9a-f]{32}\/)?$/;
const PATIENCE_MS = 4000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  // Left to Chromium, a form sent as its page goes away is often dropped with the page.
  const isBeacon = request.method === "POST" && request.mode === "no-cors";
  if (isBeacon) return event.respondWith(fetch(request));
  if (request.method !== "GET") return;
  if (pathname.startsWith("/static/")) event.respondWith(file(request));
  else if (SCREEN.test(pathname)) event.respondWith(screen(event, pathname));
  else if (request.mode === "navigate") event.respondWith(page(request, pathname));
});

// Of these, only a table's card is ever stored: as the way to the sheet that it last opened.
async function page(request, pathname) {
  return fetch(request).catch(async () => (await caches.match(pathname)) ?? offlinePage());
}

// A file's name holds a hash of its content, so a stored copy is never out of date.
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function screen(event, pathname) {
  const pages = await caches.open("pages");
  const fresh = fetch(event.request).then(async (response) => {
    if (response.ok) await pages.put(pathname, response.clone()).catch(() => {});
    else if (response.status === 404) await pages.delete(pathname);
    return response;
  });
  if (event.request.mode !== "navigate") return fresh;
  const stored = await pages.match(pathname, { ignoreVary: true });
  if (!stored) return fresh.catch(pathname === "/" ? latestSession : offlinePage);
  event.waitUntil(fresh.catch(() => {}));
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  const usable = fresh.then((response) => (response.status < 500 ? response : stored));
  return Promise.race([usable.catch(() => stored), tooSlow]);
}

// For somebody who came by a link, and has never opened the home page.
async function latestSession() {
  const stored = await (await caches.open("pages")).keys();
  const latest = stored.filter(({ url }) => url.includes("/s/")).pop();
  return latest ? Response.redirect(latest.url) : offlinePage();
}

async function offlinePage() {
  return (await caches.match("/offline/", { ignoreVary: true })) ?? Response.error();
}
