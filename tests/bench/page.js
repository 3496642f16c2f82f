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
    const player = await startChromium(t);
    await player.page.emulateNetworkConditions({ download: 1_250_000, upload: 1_250_000, latency: 40 });
    // Browsers ask for Brotli only in a secure context.
    times.push(await timed(() => player.open(`http://localhost:${server.port}/`)));
    bytes = await player.page.evaluate(() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0));
    await player.browser.close();
  }
  console.log(`page: ${Math.round(bytes / 1000)} KB over the wire (budget 1000), at the menu after ${median(times)} ms`);
});

for (const stun of ["working", "silent"]) {
  test(`from the link to the friend, with ${stun} STUN`, async (t) => {
    const server = await startServer(t);
    if (stun === "silent") block(t, `udp dport ${server.port}`);
    await startGame(t, ["join", `${server.link}?room=bench`, "--headless", "--players=8"], { host: await addHost(t) }).printed(/In room/);
    const times = [];
    for (let visit = 0; visit < 5; visit++) {
      const player = await startChromium(t, { host: await addHost(t) });
      await sleep(1000);
      times.push(await timed(() => player.open(server.link, { room: "bench" }).then(() => player.until("the friend", (status) => status.players > 1))));
      await player.browser.close();
    }
    console.log(`lobby, ${stun} STUN: the friend is seen ${median(times)} ms after opening the link (budget 2000)`);
  });
}

test("game code for each frame, with eight riders", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => localStorage.setItem("powderline/settings.json", '{"bots": 7, "level": "hard"}'));
  await player.open(server.link, { seed: 1001, autopilot: 1 });
  await player.page.keyboard.press("Enter");
  await player.until("the start", (status) => status.tick > 240);
  await player.page.evaluate(() => {
    const draw = window.animation;
    window.frames_ = [];
    window.animation = () => {
      const began = performance.now();
      draw();
      window.frames_.push([performance.now() - began, window.powderline.status().streaming_ms]);
    };
  });
  await sleep(40_000);
  const frames = await player.page.evaluate(() => window.frames_);
  const worst = Math.max(...frames.map(([, streaming]) => streaming));
  console.log(`frames: ${median(frames.map(([time]) => time)).toFixed(1)} ms of game code, GL calls included; streaming ${worst.toFixed(1)} ms at worst, in ${frames.length} frames`);
});

test("from a press of Restart to the new race's first frame", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.open(server.link, { seed: 1001, mode: "trial", autopilot: 1 });
  await player.page.keyboard.press("Enter");
  const times = [];
  for (let round = 0; round < 3; round++) {
    await player.until("some way down", (status) => status.tick > 900);
    await player.page.evaluate(() => {
      const drawn = (began) => new Promise((resolve) => requestAnimationFrame(() => resolve(window.powderline.status().tick < 60 ? performance.now() - began : drawn(began))));
      window.restarted = new Promise((resolve) => addEventListener("keydown", (event) => resolve(drawn(event.timeStamp)), { once: true, capture: true }));
    });
    await player.page.keyboard.press("t");
    times.push(await player.page.evaluate(() => window.restarted));
  }
  console.log(`restart: ${Math.round(median(times))} ms (budget 200)`);
});
