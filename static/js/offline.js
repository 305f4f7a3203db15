// Installs the service worker (templates/site/sw.js), and stores the pages that it has not seen.
const STORED_PAGE = /^\/(s\/[0-9a-f]{32}\/)?$/;
const FIRST_RETRY_MS = 3000;

// Read before any script changes the page, so that it need not be fetched a second time.
const html = STORED_PAGE.test(location.pathname) && document.documentElement.outerHTML;

// The install fetches many files, so on a bad signal it may take several tries.
async function installWorker() {
  const { serviceWorker } = navigator;
  for (let wait = FIRST_RETRY_MS; ; wait *= 2) {
    serviceWorker.register("/sw.js").catch(() => {});
    const pause = new Promise((resolve) => setTimeout(resolve, wait));
    const registration = await Promise.race([serviceWorker.ready, pause]);
    if (registration) return registration;
  }
}

// After an upgrade, the old worker has stored this page, and the new one may fail to install.
// The next worker that does install deletes this cache.
async function storeNewFiles() {
  for (const { name } of performance.getEntriesByType("resource")) {
    const isStatic = new URL(name).pathname.startsWith("/static/");
    if (isStatic && !(await caches.match(name, { ignoreVary: true }))) {
      await (await caches.open("files")).add(name);
    }
  }
}

// On the first visit, the page loads before the worker exists.
async function storeThisPage(pages) {
  if (await pages.match(location.pathname, { ignoreVary: true })) return;
  // Every page has the same security headers.
  const headers = new Headers((await pages.match("/offline/", { ignoreVary: true })).headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  await pages.put(location.pathname, new Response(`<!DOCTYPE html>${html}`, { headers }));
}

// A tournament table's card then opens this sheet without a connection too.
async function storeCardRedirect(pages) {
  const card = document.getElementById("card")?.dataset.url;
  if (card) await pages.put(card, Response.redirect(location.pathname));
}

// The installed app starts at the home page, whose stored copy may not list this session yet.
async function updateHomePage(pages) {
  const home = await pages.match("/", { ignoreVary: true });
  if (home && !(await home.text()).includes(`"${location.pathname}"`)) await pages.add("/");
}

export async function keepForOffline() {
  try {
    const { active } = await installWorker();
    // A worker that activates while a page is still loading does not take that page over.
    if (!navigator.serviceWorker.controller) active.postMessage("claim");
    if (!html) return;
    const pages = await caches.open("pages");
    await storeThisPage(pages);
    await storeCardRedirect(pages);
    await storeNewFiles();
    await updateHomePage(pages);
  } catch {
    // The storage is full, or there is no connection. The next visit tries again.
  }
}
