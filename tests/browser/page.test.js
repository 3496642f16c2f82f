// The page round the game: what it loads, how it fails, its address and its history.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, startChromium } from "./support/player.js";
import { copyBundle, startRival, startServer } from "./support/programs.js";
import { SAMPLES } from "./support/storage.js";
import { sleep, until } from "./support/waiting.js";

const SIZE_BUDGET_BYTES = 1_000_000;

async function assertAdvice(player, advice) {
  assert.match((await player.onScreen("error")).message, advice);
  assert.match(await player.page.evaluate(() => document.body.innerText), advice);
}

/** Presses the browser's Back once. */
const goBack = (player) => player.page.evaluate(() => void setTimeout(() => history.back()));

test("a first visit loads less than 1 MB before the rider is riding", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  // Browsers ask for Brotli only in a secure context.
  await player.startSolo(`http://localhost:${server.port}/`);
  const loaded = await player.page.evaluate(() => performance.getEntries().map((entry) => entry.toJSON()));
  const bytes = loaded.reduce((sum, { transferSize = 0 }) => sum + transferSize, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(loaded.some(({ name, transferSize }) => name.endsWith(".wasm") && transferSize > bytes / 2));
  assert.ok(bytes < SIZE_BUDGET_BYTES, `${bytes} bytes`);
});

test("the page says what to do without WebGL, when the download fails, and when a script is missing", async (t) => {
  const withoutWebGl = await startChromium(t, { flags: ["--disable-3d-apis"] });
  await withoutWebGl.open((await startServer(t)).link);
  await assertAdvice(withoutWebGl, /needs WebGL 2/);

  const player = await startChromium(t);
  const pageText = () => player.page.evaluate(() => document.body.innerText);
  await player.open((await startServer(t, { web: copyBundle(t, /\.wasm/) })).link);
  await assertAdvice(player, /could not be downloaded/);
  await player.screenshot("download-failed");
  assert.doesNotMatch(await pageText(), /taking a long time/);

  await player.page.goto((await startServer(t, { web: copyBundle(t, /^files-/) })).link);
  await until("word that a script is missing", async () => /taking a long time/.test(await pageText()));
  await player.screenshot("script-missing");
});

test("a crashed page says so, passes no more input to the game, and is reloaded from the keyboard", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  const { keyboard, mouse } = player.page;
  await player.open(server.link);
  // Asking miniquad for 4 GB is a real panic inside the module.
  await player.page.evaluate(() => void setTimeout(() => window.wasm_exports.allocate_vec_u8(-1)));
  await assertAdvice(player, /has crashed/);

  // After a crash in the middle of a frame, any event that reached miniquad would make it panic.
  await player.open(server.link);
  await player.page.evaluate(() => (WebGL2RenderingContext.prototype.clear = null));
  await assertAdvice(player, /has crashed[^]*TypeError/);
  player.errors = [];
  await keyboard.press("d");
  await mouse.click(2, 2);
  const focusedId = () => player.page.evaluate(() => document.activeElement.id);
  for (let press = 0; press < 3 && (await focusedId()) !== "again"; press++) await keyboard.press("Tab");
  assert.equal(await focusedId(), "again");
  assert.deepEqual(player.errors, []);
  const reloaded = new Promise((resolve) => player.page.once("load", resolve));
  await keyboard.press("Enter");
  await reloaded;
  await player.onScreen("menu");
});

test("a challenge leaves the address once the game has it, and is not opened again by a reload", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const fragment = new URL(readFileSync(join(SAMPLES, "challenge-other-rules.txt"), "utf8").trim()).hash;
  const arrivals = [
    () => player.open(server.link + fragment),
    () => player.page.evaluate((fragment) => (location.hash = fragment), fragment),
  ];
  for (const arrive of arrivals) {
    await arrive();
    await player.reads(/0:21\.12/);
    await player.page.waitForFunction(() => location.hash === "" && history.state.depth === 0, { timeout: 5000 });
    await player.page.reload();
    await player.button("Invite a friend");
    await player.frames();
    assert.doesNotMatch((await player.status()).text.join(" "), /0:21\.12/);
  }
  await goBack(player);
  await until("one Back to leave the page", () => player.page.url() === "about:blank");
});

test("Back and a mouse's side buttons pause an online race, and after it one Back leaves the page", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const { invite } = await player.open(server.link, { room: "back", seed: 5, length: 5000 });
  startRival(t, invite);
  await player.until("the rival", (status) => status.players === 2);
  await player.readyUp();
  const isPaused = (status) => status.buttons?.some(([name]) => name === "Leave the race");
  const isRiding = (status) => status.screen === "race" && !isPaused(status);
  const sideButton = (button) => () => player.page.mouse.click(5, 5, { button });

  await player.until("the start", (status) => status.tick > 120);
  await player.page.reload();
  for (const press of [() => goBack(player), sideButton("back"), sideButton("forward"), () => goBack(player)]) {
    await player.until("the race", isRiding);
    // Presses that come close together count as one.
    await sleep(350);
    await press();
    await player.until("the pause", isPaused);
    await player.page.keyboard.press("Escape");
  }

  await player.until("the race", isRiding);
  await player.page.keyboard.press("Escape");
  await player.click("Leave the race");
  await player.onScreen("menu");
  await player.page.waitForFunction(() => history.state.depth === 0 && !location.search.includes("room"));
  assert.deepEqual(player.errors, []);
  await goBack(player);
  await until("one Back to leave the page", () => player.page.url() === "about:blank");
});
