// The CPU that the game takes when nobody touches it, beside what it takes in a race.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startChromium } from "../browser/support/player.js";
import { startDisplay, startGame, startServer } from "../browser/support/programs.js";
import { sleep } from "../browser/support/waiting.js";

const MEASURED_MS = 10_000;
/** The picture has come to rest by this time. */
const REST_MS = 64_000;
/** In /proc/PID/stat, counted from the field after the name: the user and the system time, in hundredths of a second. */
const CPU_FIELDS = [11, 12];

/** The percentage of one core that is taken, by a function that gives the CPU seconds so far. */
async function load(cpuSeconds) {
  const before = await cpuSeconds();
  await sleep(MEASURED_MS);
  return (100_000 * ((await cpuSeconds()) - before)) / MEASURED_MS;
}

async function browserLoad(player) {
  const session = await player.browser.target().createCDPSession();
  return load(async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  });
}

function desktopLoad(game) {
  return load(() => {
    const fields = readFileSync(`/proc/${game.child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return CPU_FIELDS.reduce((sum, field) => sum + Number(fields[field]), 0) / 100;
  });
}

function report(what, percent, racing) {
  console.log(`${what}: ${percent.toFixed(1)}% of a core, ${(percent / racing).toFixed(3)} of a race's ${racing.toFixed(0)}%`);
}

test("the page", async (t) => {
  const { link } = await startServer(t);
  const player = await startChromium(t, { paints: true, viewport: { width: 288, height: 180 } });
  await player.startSolo(link, { autopilot: 1 });
  const racing = await browserLoad(player);
  await player.open(link);
  const showAgain = await player.hide();
  await sleep(2000);
  report("page, hidden at the title", await browserLoad(player), racing);
  await showAgain();
  await player.open(link, { room: "bench", name: "Ann" });
  await sleep(REST_MS);
  report("page, a lobby at rest", await browserLoad(player), racing);
});

test("the desktop", async (t) => {
  const display = await startDisplay(t, "1280x720");
  const window = ["--quality=low", "--size=1280x720"];
  const riding = startGame(t, ["ride", "--autopilot", "--seed=3", ...window], { display });
  await sleep(5000);
  const racing = await desktopLoad(riding);
  await riding.kill();
  const title = startGame(t, window, { display });
  await sleep(REST_MS);
  report("desktop, the title at rest", await desktopLoad(title), racing);
});
