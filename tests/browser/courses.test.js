// The derby and players' own courses, from real files and between a browser and a desktop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, assertAgreed, ownRider, startChromium } from "./support/player.js";
import { scratch, startGame, startRival, startServer } from "./support/programs.js";
import { copied, drop, verify } from "./support/storage.js";
import { inSweep, sleep } from "./support/waiting.js";

/** As Notepad saves "Unicode". */
function writeCourse(t, course) {
  const path = join(scratch(t), "mine.json");
  writeFileSync(path, `\ufeff${JSON.stringify(course, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
  return path;
}

/** Pulls a stage's sling, and lets go. */
async function launch(player) {
  await player.reads(/pull the sling/);
  await player.frames();
  await player.page.keyboard.down("ArrowUp");
  await sleep(300);
  await player.frames();
  await player.page.keyboard.up("ArrowUp");
}

test("a browser and a desktop finish a derby with one hash", inSweep, async (t) => {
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

test("a dropped course is ridden from its sling on real keys, and outlasts a reload, but its coins unlock nothing", inSweep, async (t) => {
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

test("a course's link opens at load and on a change of fragment, with its author's ghost", async (t) => {
  const server = await startServer(t);
  const ann = await startChromium(t, { viewport: TINY });
  await ann.open(server.link);
  await drop(ann, writeCourse(t, { name: "Linked", time: "dusk", sections: [{ length: 100, grade: 20 }] }));
  await ann.reads(/Linked/);
  await ann.click("Ride");
  await launch(ann);
  const result = await ann.result();
  for (const button of ["Leave", "Modes"]) await ann.click(button);
  const link = await copied(ann, "Share");
  assert.ok(link.startsWith(`${server.link}#course=`));
  assert.deepEqual(await verify(t, link), result);
  assert.deepEqual(ann.errors, []);
  await ann.page.close();

  const bob = await startChromium(t, { viewport: TINY });
  await bob.open(link);
  await bob.reads(/Author's time/);
  await bob.click("Back");
  await bob.button("Modes");
  const wrapped = new URL(link).hash.replace(/.{40}/g, "$& ");
  await bob.page.evaluate((fragment) => (location.hash = fragment), `${wrapped}).`);
  await bob.click("Race the ghost");
  assert.equal(await bob.page.evaluate(() => location.hash), "");
  await launch(bob);
  await bob.until("Ann's ghost", (status) => status.ghosts[0] > 10);
  await bob.reads(/Lost most/);
  assert.deepEqual(bob.errors, []);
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
