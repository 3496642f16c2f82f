// The derby and players' own courses, from real files and between a browser and a desktop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, assertAgreed, ownRider, startChromium } from "./support/player.js";
import { scratch, startGame, startRival, startServer } from "./support/programs.js";
import { drop } from "./support/storage.js";
import { sleep } from "./support/waiting.js";

/** As Notepad saves "Unicode". */
function writeCourse(t, course) {
  const path = join(scratch(t), "mine.json");
  writeFileSync(path, `\ufeff${JSON.stringify(course, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
  return path;
}

test("a browser and a desktop finish a derby with one hash", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  const { invite } = await player.open(server.link, { room: "derby", mode: "derby", seed: 6, autopilot: 1 });
  const desktop = startRival(t, invite);
  await player.byPaths("direct");
  await player.readyUp();
  const results = [await player.result(), await desktop.result()];
  assertAgreed(results);
  const topSpeed = Math.max(...results[0].riders.map((rider) => rider.top_speed_kmh));
  assert.ok(topSpeed > 150, `only crates give that speed, and the most was ${topSpeed}`);
  await player.reads(/\d+% PEAK HYPE.*far too dangerous/);
  await player.screenshot("derby-results");
  assert.deepEqual(player.errors, []);
});

test("a dropped course is ridden from its sling on real keys, and outlasts a reload, but its coins unlock nothing", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  const { keyboard } = player.page;
  const sections = [
    { length: 90, coins: [{ at: 30, count: 3 }] },
    { right: 10, radius: 200 },
  ];
  await player.open(server.link);
  await drop(player, writeCourse(t, { name: "Σύντομη".normalize("NFD"), sections }));
  await player.reads(/Σύντομη/);
  await player.click("Ride");
  await player.reads(/pull the sling.*let go/);
  await player.frames();
  await keyboard.down("Space");
  await sleep(900);
  await player.frames();
  assert.equal(ownRider(await player.status()).progress, 0);
  await keyboard.up("Space");
  await player.until("the launch", (status) => ownRider(status).progress > 0);
  await keyboard.down("ArrowUp");
  assert.equal((await player.onScreen("results")).coins, 0);
  await player.reads(/FINISHED.*3 of 3, just for fun/);
  await keyboard.up("ArrowUp");

  await player.open(server.link);
  await player.click("Modes");
  await player.reads(/Σύντομη/);
  assert.deepEqual(player.errors, []);
});

test("a course that is dropped on a host's page is raced with a desktop, and a bad one is refused", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: TINY });
  const { invite } = await player.open(server.link, { room: "own-course", autopilot: 1 });
  const desktop = startRival(t, invite);
  await player.byPaths("direct");
  await drop(player, writeCourse(t, { name: "Bad", sections: [{ length: 200, grad: 9 }] }));
  await player.until("the refusal", (status) => /line 6: sections\[0\].*grad/.test(status.message));
  const guide = readFileSync(join(import.meta.dirname, "../../docs/courses.md"), "utf8");
  const file = writeCourse(t, JSON.parse(guide.match(/```json\n(.*?)```/s)[1]));
  await drop(player, file);
  await player.reads(/My First Course/);
  await player.readyUp();
  const results = [await player.result(), await desktop.result()];
  assertAgreed(results);
  await desktop.succeeds();
  const alone = await startGame(t, ["sim", "--course", file, "--riders=hard", "--json"]).result();
  assert.ok(Math.abs(results[0].riders[0].finish_ms / alone.riders[0].finish_ms - 1) < 0.2, "it is that course");
  assert.deepEqual(player.errors, []);
});
