// Keeps one whole version of the game, so that solo play works offline.
//
// Every file but the page is named by its hash, and a version's page is stored last, after all the files that it names.
// So old and new are never mixed. A worker serves the newest whole version in the store, whether or not that is its
// own: a browser may keep a new worker waiting for minutes, even one that has asked to skip the wait.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const VERSION = "{version}";
const FILES = "{files}".split(" ");
const CACHE_PREFIX = `powderline ${worker.registration.scope} `;
const OWN_CACHE = CACHE_PREFIX + VERSION;
const PAGE = "./";
/** After this long without an answer, the stored page is used. */
const NETWORK_TIMEOUT_MS = 3000;

/** The names of this game's caches, the oldest first. */
async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

async function install() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.clone().text();
  if (!page.ok || !text.includes(`data-version="${VERSION}"`)) throw new Error("The page is from another version.");
  // After a rollback a cache of this name may be left from before, and it would not count as the newest.
  await caches.delete(OWN_CACHE);
  const cache = await caches.open(OWN_CACHE);
  await cache.addAll(FILES);
  await cache.put(PAGE, page);
  worker.skipWaiting();
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (client.url.startsWith(worker.registration.scope)) client.postMessage({ stored: VERSION });
  }
}

/** A cache that is newer than this worker's own belongs to the next worker, which may be installing now. */
async function deleteOlderCaches() {
  const names = await cacheNames();
  const older = names.slice(0, Math.max(0, names.indexOf(OWN_CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function newestStoredPage() {
  for (const cacheName of (await cacheNames()).reverse()) {
    const page = await caches.match(PAGE, { cacheName });
    if (page) return page;
  }
  return undefined;
}

/**
 * The server's page if it answers, and otherwise the stored one.
 * @param {Request} request
 */
async function servePage(request) {
  const stored = await newestStoredPage();
  if (!stored) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.status < 500 ? response : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, stored))]);
}

/** @param {Request} request */
async function serveFile(request) {
  return (await caches.match(request.url)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOlderCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(worker.registration.scope)) return;
  const path = request.url.split(/[?#]/)[0].slice(worker.registration.scope.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(servePage(request));
  else if (path.startsWith("assets/")) event.respondWith(serveFile(request));
});
