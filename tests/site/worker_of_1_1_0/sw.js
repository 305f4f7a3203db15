// Keeps the home page and each session's main screen, with the files they use, for going offline.
// static/js/offline.js fills the same two caches on a visit that this worker did not see.
const SCREEN = /^\/(s\/[0-9a-f]{32}\/)?$/;
const PATIENCE_MS = 4000;
const CACHES = ["pages", "files"];
const HASH = /\.[0-9a-f]{12}(?=\.\w+$)/;
const FILE_NAME = /"([\w./-]+\.[0-9a-f]{12}\.\w+)/g;
let tidying;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  // Without room or a connection, the next page asks again.
  tidying = Promise.resolve(tidying)
    .then(tidy)
    .catch(() => {});
  event.waitUntil(tidying);
});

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

// After an upgrade, fetches every stored page again and drops the files that none of them uses.
// It may be cut short at any point: a page is replaced only once its files are here.
async function tidy() {
  const [pages, files] = await Promise.all(CACHES.map((name) => caches.open(name)));
  const stored = (await files.keys()).map(({ url }) => url);
  const hasTwoReleases = new Set(stored.map((url) => url.replace(HASH, ""))).size < stored.length;
  if (!hasTwoReleases) return;
  // In order, because the last one is the latest session.
  for (const { url } of await pages.keys()) await renew(url, pages, files);
  const used = new Set();
  const read = (url) => files.match(url, { ignoreVary: true });
  for (const page of await pages.matchAll()) await gather(page, location.href, used, read);
  for (const url of stored) if (!used.has(url)) await files.delete(url, { ignoreVary: true });
  for (const name of await caches.keys()) if (!CACHES.includes(name)) await caches.delete(name);
}

async function renew(url, pages, files) {
  const { pathname } = new URL(url);
  if (!SCREEN.test(pathname) && pathname !== "/offline/") return;
  // The header keeps this from counting as a visit, which would reorder the home page.
  const page = await fetch(url, { headers: { "X-Offline-Copy": "1" } });
  if (page.status === 404) await pages.delete(url, { ignoreVary: true });
  if (!page.ok) return;
  await gather(page.clone(), url, new Set(), (file) => store(file, files));
  await pages.put(url, page);
}

async function store(url, files) {
  const stored = await files.match(url, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(url);
  // A title can look like a file's name.
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(response.statusText);
  await files.put(url, response.clone());
  return response;
}

// Adds to `found` the files that a page, style sheet or script names, and those that they name.
async function gather(response, base, found, read) {
  if (!/html|css|javascript/.test(response?.headers.get("Content-Type"))) return;
  for (const [, name] of (await response.text()).matchAll(FILE_NAME)) {
    const { href, pathname } = new URL(name, base);
    if (found.has(href) || !pathname.startsWith("/static/")) continue;
    found.add(href);
    await gather(await read(href), href, found, read);
  }
}
