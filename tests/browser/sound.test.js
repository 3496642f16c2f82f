// What the page gives to Web Audio.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TINY, startChromium } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { until } from "./support/waiting.js";

test("sound starts on the first gesture, and pauses with a hidden page", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  await player.page.evaluateOnNewDocument(() => {
    window.AudioContext = new Proxy(AudioContext, { construct: (kind, args) => (window.sound = new kind(...args)) });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.peak = Math.max(window.peak ?? 0, ...this.buffer.getChannelData(0));
      return start.apply(this, args);
    };
  });
  const inState = (state) =>
    until(`the sound to be ${state}`, () => player.page.evaluate((state) => window.sound?.state === state, state));
  await player.open(server.link);
  await inState(undefined);
  await player.page.keyboard.press("Enter");
  await inState("running");
  await until("something to be heard", () => player.page.evaluate(() => window.peak > 0.05));
  const show = await player.hide();
  await inState("suspended");
  await show();
  await inState("running");
  assert.deepEqual(player.errors, []);
});

test("after a stall, sound goes on from the present and does not race to catch up", async (t) => {
  const STALL_MS = 1500;
  /** More than is ever queued ahead. */
  const QUEUE_SECONDS = 0.2;
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  await player.page.evaluateOnNewDocument(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.buffers = [];
    AudioBufferSourceNode.prototype.start = function (due) {
      window.buffers.push({ due, now: this.context.currentTime, duration: this.buffer.duration });
      return start.call(this, due);
    };
  });
  await player.open(server.link);
  await player.page.keyboard.press("Shift");
  await player.page.waitForFunction(() => window.buffers.at(-1)?.now > 0.2);
  const stalledAt = await player.page.evaluate((stall) => {
    const began = performance.now();
    while (performance.now() - began < stall);
    return window.buffers.splice(0).at(-1).now;
  }, STALL_MS);
  await player.page.waitForFunction(() => window.buffers.length > 20);

  const buffers = await player.page.evaluate(() => window.buffers);
  assert.ok(buffers[0].now - stalledAt > 2 * QUEUE_SECONDS, "the audio clock ran on through the stall");
  const lateness = Math.max(...buffers.map(({ due, now }) => now - due));
  assert.ok(lateness < QUEUE_SECONDS, `a buffer was due ${lateness} s in the past`);
  const queued = buffers.reduce((sum, { duration }) => sum + duration, 0);
  const elapsed = buffers.at(-1).now - buffers[0].now;
  assert.ok(queued < elapsed + QUEUE_SECONDS, `${queued} s of sound in ${elapsed} s`);
});
