// What the page costs: bytes and time to load, time to meet a friend, and game code for each frame.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addHost, block } from "../browser/support/network.js";
import { startChromium } from "../browser/support/player.js";
import { startGame, startServer } from "../browser/support/programs.js";
import { SAMPLES } from "../browser/support/storage.js";
import { sleep, timed } from "../browser/support/waiting.js";
import { median, slowest, takeFrames, timeFrames } from "./timing.js";

const FRAME_MS = 1000 / 60;
const STORED_REPLAYS = 10_000;

/** Runs in the page: each frame also rolls sixteen bots back by 30 ticks, in the probe's copy of the simulation. */
async function rollBackEachFrame(probeBase64) {
  const bytes = Uint8Array.from(atob(probeBase64), (character) => character.charCodeAt(0));
  const probe = (await WebAssembly.instantiate(bytes)).instance.exports;
  probe.begin_workload(1001, false);
  window.withEachFrame = () => probe.roll_back(30);
}

test("a first visit at 10 Mbit/s and 40 ms", async (t) => {
  const server = await startServer(t);
  const times = [];
  let bytes;
  for (let visit = 0; visit < 3; visit++) {
    const player = await startChromium(t, { paints: true });
    await player.page.emulateNetworkConditions({ download: 1_250_000, upload: 1_250_000, latency: 40 });
    // Browsers ask for Brotli only in a secure context.
    times.push(await timed(() => player.open(`http://localhost:${server.port}/`)));
    const sizes = await player.page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
    bytes = sizes.reduce((sum, size) => sum + size);
    await player.browser.close();
  }
  const kilobytes = Math.round(bytes / 1000);
  console.log(`page: ${kilobytes} KB over the wire (budget 1000), at the menu after ${median(times)} ms`);
});

for (const stun of ["working", "silent"]) {
  test(`from the link to the friend, with ${stun} STUN`, async (t) => {
    const server = await startServer(t);
    if (stun === "silent") block(t, `udp dport ${server.port}`);
    const joining = ["join", `${server.link}?room=bench`, "--headless", "--players=8"];
    await startGame(t, joining, { host: await addHost(t) }).printed(/In room/);
    const times = [];
    for (let visit = 0; visit < 5; visit++) {
      const player = await startChromium(t, { host: await addHost(t), paints: true });
      await sleep(1000);
      const meet = async () => {
        await player.open(server.link, { room: "bench" });
        await player.until("the friend", (status) => status.players > 1);
      };
      times.push(await timed(meet));
      await player.browser.close();
    }
    console.log(`lobby, ${stun} STUN: the friend is seen ${median(times)} ms after opening the link (budget 2000)`);
  });
}

test("game code for each frame, with sixteen riders and a rollback", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.page.evaluateOnNewDocument(() => {
    localStorage.setItem("powderline/settings.json", '{"bots": 15, "level": "hard"}');
  });
  await player.startSolo(server.link, { seed: 1001, autopilot: 1 });
  await player.page.evaluate(rollBackEachFrame, readFileSync(process.env.POWDERLINE_PROBE, "base64"));
  // Frames then come at the screen's rate, and still fill nothing: a software renderer would take both cores.
  await player.page.evaluate(() => (window.keepsPace = true));
  await player.page.evaluate(timeFrames);
  await sleep(40_000);
  const frames = await takeFrames(player);
  const usual = median(frames.map((frame) => frame.ms));
  const worst = Math.max(...frames.map((frame) => frame.streamingMs));
  const share = Math.round((100 * usual) / FRAME_MS);
  console.log(`frames: ${usual.toFixed(1)} ms of game code, GL calls included: ${share}% of a frame (budget 15)`);
  console.log(`streaming: ${worst.toFixed(1)} ms at worst, in ${frames.length} frames`);
});

test("the slowest frame at the start of a race", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  for (const mode of ["race", "trial", "daily", "endless", "stage", "derby", "knockout", "tricks"]) {
    await player.open(server.link, { mode });
    await sleep(1000);
    await player.page.evaluate(timeFrames);
    await player.page.keyboard.press("Enter");
    await player.onScreen("race");
    await sleep(2000);
    console.log(`start, ${mode}: ${slowest(await takeFrames(player)).toFixed(0)} ms (budget 100)`);
  }
});

test(`opening Replays with ${STORED_REPLAYS} stored`, async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.open(server.link);
  // A short run, so that this many fit in a browser's storage.
  const replay = readFileSync(join(SAMPLES, "format-1/invisible-names.powder"), "latin1");
  const names = Array.from({ length: STORED_REPLAYS }, (_, index) => {
    const list = ["kept", "record", "ghost"][index % 3];
    return `powderline/${list}-0${1_790_000_000 + index}-${index.toString(16).padStart(16, "0")}-00000000.powder`;
  });
  await player.page.evaluate((names, text) => names.forEach((name) => localStorage.setItem(name, text)), names, replay);
  await player.open(server.link);
  await sleep(1000);
  await player.page.evaluate(timeFrames);
  for (const label of ["Replays", "Kept", "Records", "Friends"]) {
    await player.click(label);
    await sleep(500);
    console.log(`${label}, with ${STORED_REPLAYS} stored: ${slowest(await takeFrames(player)).toFixed(0)} ms (budget 100)`);
  }
});

test("from a press of Restart to the new race's first frame", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { paints: true });
  await player.open(server.link, { seed: 1001, mode: "trial", autopilot: 1 });
  await player.page.keyboard.press("Enter");
  const times = [];
  for (let round = 0; round < 3; round++) {
    await player.until("some way down", (status) => status.tick > 900);
    await player.page.evaluate(() => {
      const pressed = new Promise((resolve) => addEventListener("keydown", resolve, { once: true, capture: true }));
      window.restarted = pressed.then(async ({ timeStamp }) => {
        do await new Promise(requestAnimationFrame);
        while (window.powderline.status().tick >= 60);
        return performance.now() - timeStamp;
      });
    });
    await player.page.keyboard.press("t");
    times.push(await player.page.evaluate(() => window.restarted));
  }
  console.log(`restart: ${Math.round(median(times))} ms (budget 200)`);
});
