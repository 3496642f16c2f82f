// Riding alone, with real keys, real storage, and real files and links.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, startChromium } from "./support/player.js";
import { scratch, startDisplay, startGame, startServer } from "./support/programs.js";
import { SAMPLES, copied, download, drop, pick, stored, storedNames, verify } from "./support/storage.js";
import { LONG, inSweep, until } from "./support/waiting.js";

/** A picture's size, and how many colours it has: one if it is blank. */
function measurePng(player, file) {
  const measure = async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
    return { size: [image.width, image.height], colours: new Set(pixels).size };
  };
  return player.page.evaluate(measure, [...readFileSync(file)]);
}

test("a time trial on real keys leaves a ghost, and a link and a file that others check", async (t) => {
  const server = await startServer(t);
  const ann = await startChromium(t, { viewport: TINY });
  await ann.open(server.link, { mode: "trial", seed: "Powder", length: LONG ? 2000 : 300 });
  await ann.click("Ride");
  const result = await ann.ride();
  const link = await copied(ann, "Challenge a friend");
  t.diagnostic(`${result.ticks} ticks; the link has ${link.length} characters`);
  assert.ok(link.startsWith(`${server.link}#run=`) && link.length <= 2000);
  assert.deepEqual(await verify(t, link), result);

  await ann.click("Replay");
  assert.deepEqual(await verify(t, await download(t, ann, "Save file")), result);
  await ann.click("Watch");
  const picture = await measurePng(ann, await ann.painting(() => download(t, ann, "Picture")));
  assert.deepEqual(picture.size, [TINY.width, TINY.height]);
  assert.ok(picture.colours > 500, `${picture.colours} colours`);
  await ann.click("Back");
  await ann.button("Watch");
  await ann.click("Back");
  await ann.button("Ride again");
  await ann.page.keyboard.press("t");
  await ann.until("the ghost", (status) => status.screen === "race" && status.ghosts.length === 1);
  assert.deepEqual(ann.errors, []);
  await ann.page.close();

  const bob = await startChromium(t, { viewport: TINY });
  await bob.open(link);
  await bob.reads(/Checked/);
  await bob.page.keyboard.press("Enter");
  await bob.until("Ann's ghost", (status) => status.ghosts[0] > 10 && status.text.includes(result.riders[0].name));
  assert.deepEqual(bob.errors, []);
});

test("on a desktop, endless is lost by holding the brake key, and its replay and record are stored", async (t) => {
  const display = await startDisplay(t, "320x200");
  const settings = scratch(t);
  const folder = join(settings, "powderline");
  const files = (kind) => (existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(kind)) : []);
  const flags = ["--mode=endless", "--seed=3", "--size=320x200", "--quality=low"];
  const game = startGame(t, ["ride", ...flags], { display, settings });
  // A key that is held before the window opens reaches it by repeating.
  display.xdotool("keydown", "Down");
  const hasEnded = () => files("recent").length === 1 && files("record").length === 1;
  await until("the end of the run", hasEnded, { limit: 100_000, explain: () => game.err });
  const { riders } = await verify(t, join(folder, files("recent")[0]));
  assert.ok(riders[0].top_speed_kmh < 10, JSON.stringify(riders));
});

test("a desktop's replay is picked from a browser's file dialog, and checked", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const file = join(scratch(t), "run.powder");
  const race = ["--seed=9", "--length=1000", "--riders=reckless,hard,random"];
  await startGame(t, ["sim", ...race, "--record", file]).succeeds();
  await player.open(server.link);
  await player.click("Replays");
  await pick(player, "Open a file", file);
  await player.reads(/Checked/);
  assert.deepEqual(player.errors, []);
});

/** Starts an endless run by `start`, and brakes until the avalanche ends it. */
async function creep(tab, start = () => tab.click("Ride")) {
  await tab.page.bringToFront();
  await start();
  await tab.onScreen("race");
  await tab.page.keyboard.down("ArrowDown");
  const status = await tab.onScreen("results", 100_000);
  await tab.page.keyboard.up("ArrowDown");
  return status;
}

function fillStorage() {
  let size = 1 << 22;
  for (let count = 0; size > 0 && count < 999; count++) {
    try {
      localStorage.setItem(count, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

function refuseStorage() {
  const get = () => {
    throw new DOMException("", "SecurityError");
  };
  Object.defineProperty(window, "localStorage", { get });
}

test("two tabs and full or refused storage lose nothing, and an export carries it all to the desktop", inSweep, async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  await player.open(server.link, { mode: "endless", seed: 1 });
  await drop(player, join(SAMPLES, "export-1.json"));
  await player.click("Import");
  await player.until("the import", (status) => /6 of its 6/.test(status.message));
  const other = await player.anotherTab(TINY);
  await other.open(server.link, { mode: "endless", seed: 2 });
  await creep(other);
  assert.equal((await creep(player)).result.riders[0].name, "Zoë 雪", "imported settings need no reload");
  assert.equal((await storedNames(player, "record")).length, 3);

  // The first letter tells of the keyboard's layout, which changes the settings.
  await other.page.bringToFront();
  await other.page.keyboard.press("x");
  await other.frames();
  await other.page.evaluate(fillStorage);
  const full = await stored(other);
  await creep(other, () => other.page.keyboard.press("t"));
  await other.reads(/not kept.*full/);
  assert.deepEqual(await stored(other), full);
  await other.page.close();

  await player.click("Leave");
  await player.click("Replays");
  const settings = scratch(t);
  await startGame(t, ["import", await download(t, player, "Export all")], { settings }).succeeds();
  const imported = readdirSync(join(settings, "powderline")).map((name) => `powderline/${name}`);
  assert.deepEqual(imported.sort(), (await storedNames(player, "")).sort());

  await player.page.evaluateOnNewDocument(refuseStorage);
  assert.match((await player.open(server.link, { mode: "trial" })).message, /refuses to store/);
  await player.click("Ride");
  await player.onScreen("race");
  assert.deepEqual(player.errors, []);
});
