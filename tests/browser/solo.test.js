// Riding alone: ghosts, replays, challenge links, the locker, and what is kept.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { SAMPLES, copied, download, drop, pick, stored, storedNames, verify } from "./support/storage.js";
import { TINY, startChromium } from "./support/player.js";
import { scratch, startDisplay, startGame, startServer } from "./support/programs.js";
import { LONG, sleep, timed, until } from "./support/waiting.js";

const fragment = (sample) => `#${readFileSync(join(SAMPLES, sample), "utf8").trim().split("#")[1]}`;

// Most of their time is spent waiting on a race in real time.
describe("solo play", { concurrency: 2 }, () => {
  test("a time trial leaves a ghost, a replay that the desktop verifies, and a link that a friend races", async (t) => {
    const [server, ann] = [await startServer(t), await startChromium(t, { viewport: TINY })];
    await ann.open(server.link, { mode: "trial", seed: "Powder", length: LONG ? 2000 : 200 });
    await ann.click("Ride");
    const result = await ann.ride();
    const link = await copied(ann, "Challenge a friend");
    t.diagnostic(`the link has ${link.length} characters`);
    assert.ok(link.startsWith(`${server.link}#run=`) && link.length <= 2000);
    assert.deepEqual(await verify(t, link), result);

    await ann.click("Replay");
    assert.deepEqual(await verify(t, await download(t, ann, "Save file")), result);
    await ann.click("Watch");
    await ann.until("the replay to play", (status) => status.screen === "replay" && status.tick > 20);
    await ann.page.keyboard.press("Space");
    await ann.button("Play");
    await ann.click("Seek");
    const { tick } = await ann.until("the middle", (status) => Math.abs(status.tick - result.ticks / 2) < result.ticks / 50);
    await ann.page.keyboard.press("ArrowRight");
    await ann.until("one tick more", (status) => status.tick === tick + 1);
    await ann.page.keyboard.press("Escape");
    await ann.button("Watch");
    await ann.click("Back");
    await ann.button("Ride again");

    const again = await timed(() => ann.page.keyboard.press("t").then(() => ann.until("the ghost", (status) => status.screen === "race" && status.ghosts.length === 1)));
    t.diagnostic(`restarted in ${again} ms`);
    const before = await stored(ann);
    await ann.until("the ghost to leave", (status) => status.ghosts[0] > 10);
    await ann.page.keyboard.press("Escape");
    await ann.click("Leave the race");
    await ann.onScreen("menu");
    assert.deepEqual(await stored(ann), before, "giving up stores nothing");
    assert.deepEqual(ann.errors, []);
    await ann.page.close();

    const bob = await startChromium(t, { viewport: TINY });
    await bob.open(link);
    await bob.reads(/Checked/);
    await bob.page.keyboard.press("Enter");
    await bob.until("Ann's ghost", (status) => status.ghosts[0] > 10 && status.text.includes(result.riders[0].name));
    assert.deepEqual(bob.errors, []);
  });

  test("endless is lost by creeping and by recklessness, on real keys, and giving up stores nothing", async (t) => {
    const [display, settings] = [await startDisplay(t, "320x200"), scratch(t)];
    const game = startGame(t, ["ride", "--mode=endless", "--seed=3", "--size=320x200", "--quality=low"], { display, settings });
    const files = (kind) => readdirSync(join(settings, "powderline")).filter((name) => name.startsWith(kind)).sort();
    await sleep(3000);
    display.xdotool("key", "t", "keydown", "Down");
    await until("the creeper's end", () => files("recent").length === 1, { explain: () => game.err });
    display.xdotool("keyup", "Down", "key", "t");
    // Every jump is a spin and a flip that is never let go.
    const flail = async () => {
      display.xdotool("keydown", "space");
      await sleep(300);
      display.xdotool("keyup", "space", "sleep", "0.1", "keydown", "Up", "keydown", "Left");
      await sleep(900);
      display.xdotool("keyup", "Up", "keyup", "Left");
      return files("recent").length === 2;
    };
    await until("the reckless rider's end", flail, { limit: 150_000 });
    const [creeping, reckless] = await Promise.all(files("recent").map((name) => verify(t, join(settings, "powderline", name))));
    t.diagnostic(`creeping: ${creeping.ticks} ticks; reckless: ${reckless.ticks} ticks and ${reckless.riders[0].wipeouts} wipeouts`);
    assert.ok(creeping.riders[0].top_speed_kmh < 10 && reckless.riders[0].wipeouts > 1);

    const before = files("rec");
    assert.equal(files("record").length, 1);
    for (const keys of [["t"], ["t"], ["Escape"]]) await sleep(4000).then(() => display.xdotool("key", ...keys));
    assert.deepEqual(files("rec"), before);
  });

  test("a desktop's replay is checked in a browser, and a link that is cut or from other rules says so", async (t) => {
    const [server, player, file] = [await startServer(t), await startChromium(t), join(scratch(t), "run.powder")];
    await startGame(t, ["sim", "--seed=9", "--length=1000", "--riders=reckless,hard,random", "--record", file]).succeeds();
    await player.open(server.link);
    await player.click("Replays");
    await pick(player, "Open a file", file);
    await player.reads(/Checked/);

    await player.open(server.link + fragment("challenge-other-rules.txt"));
    await player.reads(/Powder, 300 m.*Time to beat 0:21\.12.*other rules.*mountain has changed/);
    await player.click("Ride");
    await player.reads(/TO BEAT 0:21\.12/);
    await player.page.goto("about:blank");
    await player.open(server.link + fragment("challenge-1.txt").slice(0, 300));
    assert.match((await player.onScreen("error")).message, /cut short/);
    assert.deepEqual(player.errors, []);
  });

  test("a look is made from a code and seen by a friend, and a bad code changes nothing", async (t) => {
    const [server, ann] = [await startServer(t), await startChromium(t)];
    const type = async (code) => (await ann.click("Code"), ann.page.keyboard.type(`${code}\n`, { delay: 10 }));
    await ann.open(server.link);
    await ann.click("Locker");
    for (const [code, cause] of [["0BEVP-NJV4X", /mistake/], ["0BEVP-NJV4W", /needs 330 coins, and you have 0/]]) {
      await type(code);
      await ann.until("the refusal", (status) => cause.test(status.message));
      await ann.page.keyboard.press("Escape");
    }
    await ann.reads(/Cinder.*08032-003TV/);
    await ann.click("Outfit");
    await ann.click("Jacket");
    await ann.reads(/Jacket Coal/);
    await ann.click("You");
    await ann.reads(/Rider Your own/);
    const code = await copied(ann, "Copy");
    await ann.click("Rider");
    await ann.reads(/Rider Sol/);
    await type(code.toLowerCase().replace("-", " "));
    await ann.reads(/Your look 1/);

    const { invite } = await ann.open(server.link, { room: "looks", length: 100, autopilot: 1 });
    const file = join(scratch(t), "seen.powder");
    const friend = startGame(t, ["join", invite, "--headless", "--autopilot", "--json", "--record", file]);
    await ann.until("the friend", (status) => status.players === 2);
    await ann.readyUp();
    await friend.succeeds();
    await ann.open(server.link);
    await drop(ann, file);
    await ann.click("Watch");
    assert.equal((await ann.onScreen("replay")).riders[0].look, code, "the friend's own replay has the look");
  });

  test("full storage, refused storage and two tabs lose nothing, and an export carries it all to the desktop", async (t) => {
    const [server, player] = [await startServer(t), await startChromium(t, { viewport: TINY })];
    await player.open(server.link, { mode: "endless", seed: 1 });
    await drop(player, join(SAMPLES, "export-1.json"));
    await player.click("Import");
    await player.until("the import", (status) => /6 of its 6/.test(status.message));
    const creep = async (tab) => {
      await tab.page.bringToFront();
      await tab.click("Ride");
      await tab.page.keyboard.down("ArrowDown");
      return tab.onScreen("results");
    };
    const other = await player.anotherTab(TINY);
    await other.open(server.link, { mode: "endless", seed: 2 });
    await creep(other);
    assert.equal((await creep(player)).result.riders[0].name, "Zoë 雪", "imported settings need no reload");
    assert.equal((await storedNames(player, "record")).length, 3);

    await other.page.bringToFront();
    await other.page.evaluate(() => {
      for (let [size, count] = [1 << 22, 0]; size > 0 && count < 999; count++) {
        try { localStorage.setItem(count, "x".repeat(size)); } catch { size >>= 1; }
      }
    });
    const full = await stored(other);
    await other.page.keyboard.up("ArrowDown");
    await other.page.keyboard.press("t");
    await other.until("a start", (status) => status.screen === "race" && status.tick > 210);
    await other.page.keyboard.down("ArrowDown");
    await other.until("word of it", (status) => /not kept.*full/.test(status.message));
    assert.deepEqual(await stored(other), full);
    await other.page.close();

    await player.click("Leave");
    await player.click("Replays");
    const settings = scratch(t);
    await startGame(t, ["import", await download(t, player, "Export all")], { settings }).succeeds();
    assert.deepEqual(readdirSync(join(settings, "powderline")).map((name) => `powderline/${name}`).sort(), (await storedNames(player, "")).sort());

    await player.page.evaluateOnNewDocument(() => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }));
    assert.match((await player.open(server.link, { mode: "trial" })).message, /refuses to store/);
    await player.click("Ride");
    await player.onScreen("race");
    assert.deepEqual(player.errors, []);
  });
});
