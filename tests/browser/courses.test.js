// Stages, the derby and players' own courses.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { drop } from "./support/storage.js";
import { TINY, assertAgreed, startChromium } from "./support/player.js";
import { scratch, startGame, startRival, startServer } from "./support/programs.js";
import { sleep } from "./support/waiting.js";

const own = (status) => status.riders[status.seat];

/** As Notepad saves "Unicode". */
function writeCourse(t, course) {
  const path = join(scratch(t), "mine.json");
  writeFileSync(path, `\ufeff${JSON.stringify(course, null, 2).replaceAll("\n", "\r\n")}`, "utf16le");
  return path;
}

// Most of their time is spent waiting on a race in real time.
describe("courses", { concurrency: 2 }, () => {
  test("a browser and a desktop finish a derby with one hash", async (t) => {
    const [server, player] = [await startServer(t), await startChromium(t, { viewport: TINY })];
    const { invite } = await player.open(server.link, { room: "derby", mode: "derby", seed: 6, autopilot: 1 });
    const desktop = startRival(t, invite);
    await player.byPaths("direct");
    await player.readyUp();
    const results = [await player.result(), await desktop.result()];
    assertAgreed(results);
    assert.ok(results[0].riders.some((rider) => rider.top_speed_kmh > 150), "only crates give that speed");
    await player.reads(/\d+% PEAK HYPE.*far too dangerous/);
    assert.deepEqual(player.errors, []);
  });

  test("each of a stage's endings is reached by real keys, and its coins outlast a crash and a reload", async (t) => {
    const [server, player] = [await startServer(t), await startChromium(t, { viewport: TINY })];
    const { keyboard } = player.page;
    await player.open(server.link, { mode: "stage" });
    const sling = async () => {
      await player.reads(/pull the sling.*let go/);
      await player.frames();
      await keyboard.down("Space");
      await sleep(900);
      assert.equal(own(await player.status()).progress, 0);
      await keyboard.up("Space");
    };
    await player.click("Ride");
    await sling();
    await keyboard.down("ArrowDown");
    await player.onScreen("results");
    await player.reads(/OUT OF STEAM/);
    await keyboard.up("ArrowDown");

    await keyboard.press("Enter");
    await sling();
    await keyboard.down("ArrowUp");
    await player.until("some coins", (status) => own(status).progress > 130);
    await keyboard.up("ArrowUp");
    await keyboard.down("ArrowRight");
    const { coins } = await player.onScreen("results");
    await keyboard.up("ArrowRight");
    await player.reads(/WIPED OUT/);
    assert.ok(coins > 0);
    await player.open(server.link);
    await player.click("Locker");
    await player.reads(new RegExp(`${coins} coins`));

    await drop(player, writeCourse(t, { name: "Σύντομη".normalize("NFD"), sections: [{ length: 90, coins: [{ at: 30, count: 3 }] }, { right: 10, radius: 200 }] }));
    await player.reads(/Σύντομη/);
    await player.click("Ride");
    await sling();
    await keyboard.down("ArrowUp");
    assert.equal((await player.onScreen("results")).coins, coins + 3);
    await player.reads(/FINISHED/);
    assert.deepEqual(player.errors, []);
  });

  test("online, coins are banked at one's own finish and only once, and outlive the page", async (t) => {
    const [server, player, dawdler] = [await startServer(t), await startChromium(t, { viewport: TINY }), await startChromium(t, { viewport: TINY })];
    const { invite } = await player.open(server.link, { room: "coins" });
    // A row for each of the two start slots.
    await drop(player, writeCourse(t, { name: "Coins", sections: [{ length: 100, coins: [-1.3, 1.3].map((offset) => ({ at: 10, offset, count: 3 })) }] }));
    await dawdler.open(invite);
    await dawdler.reads(/Coins/);
    for (const rider of [player, dawdler]) await rider.readyUp();
    await dawdler.onScreen("race");
    await dawdler.page.keyboard.down("ArrowDown");
    const { screen } = await player.until("the coins", (status) => status.coins > 0);
    assert.equal(screen, "race");
    await dawdler.page.keyboard.up("ArrowDown");
    await dawdler.page.keyboard.down("ArrowUp");
    assert.equal((await player.onScreen("results")).coins, 3);
    await player.open(server.link);
    await player.click("Locker");
    await player.reads(/\b3 coins/);
  });

  test("a course that is dropped on a host's page is raced with a desktop to one hash, and a bad one is refused", async (t) => {
    const [server, player] = [await startServer(t), await startChromium(t, { viewport: TINY })];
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
    assertAgreed([await player.result(), await desktop.result()]);
    const alone = await startGame(t, ["sim", "--course", file, "--riders=hard", "--json"]).result();
    await desktop.succeeds();
    assert.ok(Math.abs((await desktop.result()).riders[0].finish_ms / alone.riders[0].finish_ms - 1) < 0.2, "it is that course");
    assert.deepEqual(player.errors, []);
  });
});
