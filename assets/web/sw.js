// Keeps one whole version of the game, so that solo play works offline.
//
// Every file but the page is named by its hash, and the page is stored only with the files that it
// names, so old and new are never mixed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = "{files}".split(" ");
const PREFIX = `powderline ${worker.registration.scope} `;
const CACHE = `${PREFIX}{version}`;
/** After this many milliseconds without an answer, the stored page is used. */
const PATIENCE = 3000;

async function store() {
  const page = await fetch("./", { cache: "no-cache" });
  const text = await page.clone().text();
  if (!page.ok || !text.includes("{loader.js}") || !text.includes("{game.wasm}")) throw new Error("The page is from another version.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", page);
  await worker.skipWaiting();
}

async function forgetOlder() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/**
 * The newest page if the server answers, and otherwise the stored one.
 * @param {Request} request
 */
async function page(request) {
  const stored = await caches.match("./", { cacheName: CACHE });
  if (!stored) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : stored), () => stored);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, stored))]);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(worker.registration.scope.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(request));
  else if (FILES.includes(path)) event.respondWith(caches.match(path, { cacheName: CACHE }).then((stored) => stored ?? fetch(request)));
});
