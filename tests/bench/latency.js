// From a key's event to the first frame in which the rider steers by it, alone and online.

import { test } from "node:test";
import { startChromium } from "../browser/support/player.js";
import { startRival, startServer } from "../browser/support/programs.js";
import { sleep } from "../browser/support/waiting.js";
import { median } from "./timing.js";

const PRESSES = 60;

/** Runs in the page, whose frames a timer then brings at this rate: headless Chromium's own come at 60 Hz. */
function refreshAt(hertz) {
  const period = 1000 / hertz;
  let lastDue = 0;
  window.requestAnimationFrame = (callback) => {
    lastDue = Math.max(lastDue + period, Math.ceil(performance.now() / period) * period);
    setTimeout(callback, Math.ceil(lastDue - performance.now()));
    return 0;
  };
}

/** Runs in the page. `window.answers` gets the frames and the time that each press of an arrow has waited. */
function watchPresses() {
  const draw = window.animation;
  let press;
  window.answers = [];
  const noteDown = ({ code, timeStamp }) => (press = { side: code === "ArrowLeft" ? -1 : 1, timeStamp, frames: 0 });
  addEventListener("keydown", noteDown, { capture: true });
  window.animation = () => {
    draw();
    if (!press) return;
    press.frames++;
    const { riders, seat } = window.powderline.status();
    if (Math.sign(riders[seat].steer) !== press.side) return;
    window.answers.push({ frames: press.frames, ms: performance.now() - press.timeStamp });
    press = undefined;
  };
}

async function startRace(t, player, isOnline) {
  const { link } = await startServer(t);
  if (!isOnline) return player.startSolo(link, { ground: "open", mode: "trial" });
  await player.open(link, { room: "bench", name: "Ann", seed: 3, ground: "open" });
  startRival(t, `${link}?room=bench`);
  await player.among(2);
  await player.readyUp();
  return player.until("the start", (status) => status.tick > 200);
}

for (const isOnline of [false, true]) {
  for (const hertz of [60, 144]) {
    const name = `${isOnline ? "online" : "alone"} at ${hertz} Hz`;
    test(`a key, ${name}`, async (t) => {
      const player = await startChromium(t);
      await startRace(t, player, isOnline);
      await player.page.evaluate(refreshAt, hertz);
      await player.page.evaluate(watchPresses);
      for (let press = 0; press < PRESSES; press++) {
        await player.page.keyboard.press(press % 2 === 0 ? "ArrowLeft" : "ArrowRight", { delay: 80 });
        // The gaps differ, so that the presses fall all over a frame.
        await sleep(100 + (press % 17));
      }
      const answers = await player.page.evaluate(() => window.answers);
      const inNext = answers.filter(({ frames }) => frames === 1).length;
      const most = Math.max(...answers.map(({ frames }) => frames));
      const usual = median(answers.map(({ ms }) => ms)).toFixed(1);
      console.log(`key, ${name}: ${inNext} of ${answers.length} in the next frame, all within ${most}; ${usual} ms`);
    });
  }
}
