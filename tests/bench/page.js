// What the page costs: bytes and time to load, time to meet a friend, and game code for each frame.

import { test } from "node:test";
import { addHost, block } from "../browser/support/network.js";
import { startChromium } from "../browser/support/player.js";
import { startGame, startServer } from "../browser/support/programs.js";
import { sleep, timed } from "../browser/support/waiting.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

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

test("game code for each frame, with eight riders", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { paints: true });
  await player.page.evaluateOnNewDocument(() => {
    localStorage.setItem("powderline/settings.json", '{"bots": 7, "level": "hard"}');
  });
  await player.open(server.link, { seed: 1001, autopilot: 1 });
  await player.page.keyboard.press("Enter");
  await player.until("the start", (status) => status.tick > 240);
  await player.page.evaluate(() => {
    const draw = window.animation;
    window.frameCosts = [];
    window.animation = () => {
      const began = performance.now();
      draw();
      window.frameCosts.push({ ms: performance.now() - began, streamingMs: window.powderline.status().streaming_ms });
    };
  });
  await sleep(40_000);
  const frames = await player.page.evaluate(() => window.frameCosts);
  const usual = median(frames.map((frame) => frame.ms));
  const worst = Math.max(...frames.map((frame) => frame.streamingMs));
  console.log(`frames: ${usual.toFixed(1)} ms of game code, GL calls included`);
  console.log(`streaming: ${worst.toFixed(1)} ms at worst, in ${frames.length} frames`);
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
