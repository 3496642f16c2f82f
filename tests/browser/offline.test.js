// The service worker: play with no network, and the way from one version to the next.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, startChromium } from "./support/player.js";
import { copyBundle, startServer } from "./support/programs.js";
import { SAMPLES } from "./support/storage.js";
import { inSweep, sleep, until } from "./support/waiting.js";

/** The server would hold back a file whose name had a hash that was not its own. */
const NEXT_GAME = "assets/next.wasm";
/** On a busy machine, Chromium may put off looking for a new worker for most of a minute. */
const UPDATE_LIMIT_MS = 150_000;

/** The module that the page has loaded, which tells one version from another. */
const loadedGame = (player) => player.page.evaluate(() => document.querySelector("canvas").dataset.game);

/** A player who has visited once. Only localhost is a secure context without a certificate. */
async function visitOnce(t, workerPrelude = "") {
  const web = copyBundle(t, /\.(br|gz)$/);
  rewrite(web, "sw.js", (text) => workerPrelude + text);
  const server = await startServer(t, { web });
  const player = await startChromium(t, { viewport: TINY });
  const link = `http://localhost:${server.port}/`;
  await player.open(link);
  await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  return { web, server, player, link, firstGame: await loadedGame(player) };
}

function rewrite(web, name, change) {
  writeFileSync(join(web, name), change(readFileSync(join(web, name), "utf8")));
}

/** Makes `web` the next release, which has another module. The old one is gone from the server. */
function release(web, firstGame) {
  const [version] = readFileSync(join(web, "sw.js"), "utf8").match(/(?<=[`"}])[0-9a-f]{16}(?=[`"])/);
  renameSync(join(web, firstGame), join(web, NEXT_GAME));
  for (const name of ["index.html", "sw.js"]) {
    rewrite(web, name, (text) => text.replaceAll(firstGame, NEXT_GAME).replaceAll(version, "next"));
  }
}

/** Has the browser look for a new worker, and says whether the next game is stored, once the attempt has ended. */
function tryToUpdate(player) {
  return player.page.evaluate(async (game) => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 20));
    return Boolean(await caches.match(game));
  }, NEXT_GAME);
}

/** For the message of a failure. */
function describeWorkers(player) {
  return player.page.evaluate(async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.getRegistration();
    const states = { installing: installing?.state, waiting: waiting?.state, active: active?.state };
    const { version } = document.documentElement.dataset;
    return JSON.stringify({ ...states, version, caches: await caches.keys(), ageMs: performance.now() });
  });
}

async function clearHttpCache(player) {
  const session = await player.page.createCDPSession();
  await session.send("Network.clearBrowserCache");
}

async function goOffline(server, player) {
  await server.kill();
  await clearHttpCache(player);
}

test("the page is installable, and solo play starts offline", async (t) => {
  const { server, player, link } = await visitOnce(t);
  const session = await player.page.createCDPSession();
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  await goOffline(server, player);
  await player.startSolo(link);
});

test("an update replaces the whole game at once, even while the browser keeps its worker waiting", async (t) => {
  // A browser does not replace a worker that has an event under way, and Chromium may not when one comes just then.
  const staysBusy = `addEventListener("message", (event) => event.waitUntil(new Promise(() => {})));`;
  const { web, server, player, link, firstGame } = await visitOnce(t, staysBusy);
  await player.page.evaluate(async () => (await navigator.serviceWorker.ready).active.postMessage(null));
  // A page that has been touched is not reloaded for an update.
  const touch = () => player.page.keyboard.press("Shift");
  const startOffline = async (running) => {
    await goOffline(running, player);
    assert.equal((await player.open(link)).screen, "menu");
    await touch();
    return loadedGame(player);
  };

  // While the upload is unfinished, the old version stays whole.
  const icon = join(
    web,
    "assets",
    readdirSync(join(web, "assets")).find((name) => name.endsWith(".svg")),
  );
  renameSync(icon, `${icon}.part`);
  release(web, firstGame);
  await clearHttpCache(player);
  await touch();
  assert.equal(await tryToUpdate(player), false);
  assert.equal(await startOffline(server), firstGame);

  renameSync(`${icon}.part`, icon);
  const restarted = await startServer(t, { web, port: server.port });
  // The browser may join this attempt to one of its own that began while the server was away.
  await until("the update", () => tryToUpdate(player).catch(() => false), { limit: UPDATE_LIMIT_MS });
  assert.ok(await player.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)));
  assert.equal(await startOffline(restarted), NEXT_GAME);
});

test("an old page that nobody has touched moves to the new version by itself, with its challenge", inSweep, async (t) => {
  const { web, server, player, link, firstGame } = await visitOnce(t);
  const fragment = new URL(readFileSync(join(SAMPLES, "challenge-other-rules.txt"), "utf8").trim()).hash;
  await goOffline(server, player);
  await player.page.goto("about:blank");
  await player.open(link + fragment);
  await player.reads(/0:21\.12/);
  assert.equal(await loadedGame(player), firstGame);

  release(web, firstGame);
  await startServer(t, { web, port: server.port });
  const hasMoved = async () => {
    await player.page.evaluate(() => dispatchEvent(new Event("online")));
    await sleep(500);
    return (await loadedGame(player)) === NEXT_GAME;
  };
  const patience = { limit: UPDATE_LIMIT_MS, explain: () => describeWorkers(player) };
  await until("the new version", () => hasMoved().catch(() => false), patience);
  await player.reads(/0:21\.12/);
});
