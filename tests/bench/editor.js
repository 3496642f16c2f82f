// How soon an edit shows in the page: the game's time to take a key, save the draft and draw the next frame.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startChromium } from "../browser/support/player.js";
import { scratch, startServer } from "../browser/support/programs.js";
import { drop } from "../browser/support/storage.js";
import { sleep } from "../browser/support/waiting.js";
import { takeFrames, timeFrames } from "./timing.js";

const EDITS = 15;

/** A slalom of 100 m sections, with five things in each. */
function course(kilometres) {
  const sections = Array.from({ length: kilometres * 10 }, (_, index) => ({
    ...[{}, { right: 30 }, {}, { left: 30 }][index % 4],
    length: 100,
    rocks: [30, 50].map((at) => ({ at, offset: 6 })),
    trees: [40, 80].map((at) => ({ at, offset: -7 })),
    ...(index % 2 === 0 ? { kickers: [{ at: 60, size: "small" }] } : { coins: [{ at: 60 }] }),
  }));
  return JSON.stringify({ name: "Bench", time: "noon", weather: "clear", sections });
}

for (const [kilometres, budget] of [
  [2, 50],
  [20, 200],
]) {
  test(`an edit of a course of ${kilometres} km`, async (t) => {
    const server = await startServer(t);
    const player = await startChromium(t, { viewport: { width: 960, height: 540 } });
    const file = join(scratch(t), "bench.json");
    writeFileSync(file, course(kilometres));
    await player.open(server.link);
    await player.click("Editor");
    await drop(player, file);
    await player.button("Undo");
    // A turn of the first section moves every metre of the course.
    await player.page.keyboard.press("e");
    await player.reads(/\b1 of /);
    await sleep(2000);
    await player.page.evaluate(timeFrames);
    const shown = [];
    const after = [];
    for (let edit = 0; edit < EDITS; edit++) {
      const turn = edit % 2 === 0 ? "Turn 5° right" : "Turn 0°";
      await takeFrames(player);
      await player.page.keyboard.press(edit % 2 === 0 ? "d" : "a");
      await player.reads(new RegExp(turn));
      await sleep(1000);
      const frames = await takeFrames(player);
      const first = frames.findIndex((frame) => frame.text.includes(turn));
      assert.doesNotMatch(frames[first].text, /or Undo/, "the course must stay sound, or less of it is built");
      shown.push(frames[first].ms);
      after.push(...frames.slice(first + 1).map((frame) => frame.ms));
    }
    shown.sort((a, b) => a - b);
    const [median, worst, later] = [shown[EDITS >> 1], shown.at(-1), Math.max(...after)].map((ms) => ms.toFixed(1));
    console.log(`editor, ${kilometres} km: an edit shows in ${median} ms, and ${worst} at worst (budget ${budget})`);
    console.log(`editor, ${kilometres} km: the slowest frame after an edit takes ${later} ms`);
  });
}
