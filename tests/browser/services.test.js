// What the page's scripts do for the game, called as the game calls them, on plain HTTP.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startChromium } from "./support/player.js";
import { copyBundle, startServer } from "./support/programs.js";
import { stored } from "./support/storage.js";

/** The page without its wasm, so that no game takes the answers first. */
async function openWithoutGame(t) {
  const server = await startServer(t, { web: copyBundle(t, /\.wasm/) });
  const player = await startChromium(t);
  await player.open(server.link);
  return { player, link: server.link };
}

test("a batch of files that does not all fit leaves the store as it was", async (t) => {
  const { player } = await openWithoutGame(t);
  const saveAll = (files) => {
    const texts = Object.values(files).map((length) => "x".repeat(length));
    window.powderlinePage.saveAll(Object.keys(files), texts);
  };
  await player.page.evaluate(saveAll, { large: 3_000_000, small: 1 });
  const before = await stored(player);
  assert.deepEqual(Object.keys(before).sort(), ["powderline/large", "powderline/small"]);
  // The large file fits again only if the new one is removed first.
  const tooMuch = { large: 1, new: 3_000_000, small: 2, last: 3_000_000 };
  await assert.rejects(player.page.evaluate(saveAll, tooMuch), /quota/i);
  assert.deepEqual(await stored(player), before);
});

test("a copy is said to have worked only if it has, and that is said once", async (t) => {
  const { player } = await openWithoutGame(t);
  const session = await player.page.createCDPSession();
  const copy = async (userGesture) => {
    const expression = `powderlinePage.copy("a link").then(() => [0, 1].map(powderlinePage.takeCopyResult))`;
    const options = { expression, userGesture, awaitPromise: true, returnByValue: true };
    return (await session.send("Runtime.evaluate", options)).result.value;
  };
  assert.deepEqual(await copy(true), [true, null]);
  // A browser refuses a page that the player has not touched, as this one is after a reload.
  await player.page.reload();
  assert.deepEqual(await copy(false), [false, null]);
});

test("a seat token is for one room and one tab at a time, outlives its tab, expires, and is not listed", async (t) => {
  const { player, link } = await openWithoutGame(t);
  const claim = (tab, room, fresh) => {
    const claimInPage = (room, fresh) => (window.lease = window.powderlinePage.claimSeat(room, fresh)).token;
    return tab.page.evaluate(claimInPage, room, fresh);
  };
  /** A new tab, whose clock is this many seconds ahead. */
  const openTab = async (seconds = 0) => {
    const tab = await player.anotherTab();
    await tab.page.evaluateOnNewDocument((now) => (Date.now = () => now), began + seconds * 1000);
    await tab.open(link);
    return tab;
  };
  const began = Date.now();

  const first = await openTab();
  const second = await openTab();
  assert.equal(await claim(first, "A", "first"), "first");
  await second.page.waitForFunction(() => localStorage.length === 1);
  assert.equal(await claim(second, "A", "second"), "second");
  assert.deepEqual(await second.page.evaluate(() => window.powderlinePage.list()), []);

  await first.page.close();
  const third = await openTab();
  assert.equal(await claim(third, "B", "elsewhere"), "elsewhere");
  assert.equal(await claim(third, "A", "third"), "first");

  // To this tab, the others have been frozen or killed for ten seconds. The one that loses its seat is told.
  const later = await openTab(10);
  const loser = { first: third, second }[await claim(later, "A", "later")];
  await loser.page.bringToFront();
  await loser.page.waitForFunction(() => {
    const now = Date.now() + 2000;
    Date.now = () => now;
    return !window.lease.renew();
  });

  const nextDay = await openTab(24 * 3600);
  assert.deepEqual(await stored(nextDay), {});
  assert.equal(await claim(nextDay, "A", "new"), "new");
});
