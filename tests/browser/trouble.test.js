// Each thing that can go wrong gets a clear message: never a panic, and never an endless wait.

import assert from "node:assert/strict";
import { test } from "node:test";
import { download, verify } from "./support/storage.js";
import { block } from "./support/network.js";
import { assertAgreed, startChromium } from "./support/player.js";
import { startGame, startRival, startServer } from "./support/programs.js";
import { takeSeat } from "./support/signals.js";
import { sleep, until } from "./support/waiting.js";

async function assertFails(desktop, pattern) {
  await until("the desktop to give up", () => desktop.code !== undefined, { limit: 15_000 });
  assert.equal(desktop.code, 1);
  assert.match(desktop.err, pattern);
}

test("a server that refuses, or never answers, is named as unreachable", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const unreachable = new RegExp(`Could not reach the server at 192.0.2.1:${server.port}`);
  await player.open(server.link);
  await server.kill();
  for (const silent of [false, true]) {
    if (silent) block(t, `tcp dport ${server.port}`);
    const desktop = startRival(t, `${server.link}?room=A`);
    await player.click("Invite a friend");
    assert.match((await player.onScreen("error", 15_000)).message, unreachable);
    await assertFails(desktop, unreachable);
    await player.page.keyboard.press("Enter");
    await player.onScreen("menu");
  }
});

test("a full room says so", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  for (let seat = 0; seat < 32; seat++) await takeSeat(t, server, "full", seat);
  await player.open(server.link, { room: "full" });
  assert.match((await player.onScreen("error")).message, /That room is full/);
  await assertFails(startRival(t, `${server.link}?room=FULL`), /That room is full/);
});

test("when a friend closes the tab, the race goes on and the player is told", async (t) => {
  const server = await startServer(t);
  const leaver = await startChromium(t);
  const stayer = await startChromium(t);
  const players = [leaver, stayer];
  for (const player of players) await player.open(server.link, { room: "bye", seed: 5, autopilot: 1, length: 200 });
  for (const player of players) await player.among(2).then(() => player.readyUp());
  const { names } = await stayer.until("the race to be under way", (status) => status.tick > 300);
  await leaver.page.close();
  const closed = await stayer.status();
  const told = await stayer.until(
    "word of it",
    (status) => status.message === `Lost touch with ${names[0]}. A bot is riding for them.`,
  );
  assert.ok(
    told.tick + told.stalled_ticks - closed.tick - closed.stalled_ticks < 6 * 60,
    JSON.stringify([closed, told]),
  );
  const { hash, ticks, net, riders } = await stayer.result();
  assert.ok(net.confirmed && riders.every((rider) => rider.finish_ms > 0));
  t.diagnostic(`held for ${net.stalled_ticks} ticks`);
  await stayer.click("Replay");
  assert.deepEqual(await verify(t, await download(t, stayer, "Save file")), { hash, ticks, riders });
  assert.deepEqual(stayer.errors, []);
});

test("a bad packet is reported, a bad handshake harms nobody, and a newer game lets the race end", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const { invite } = await player.open(server.link, { room: "noise", seed: 5, autopilot: 1, length: 100 });
  const desktop = startRival(t, invite);
  await player.byPaths("direct");
  const say = await takeSeat(t, server, "noise", 1);
  await sleep(300);
  say(Buffer.from("not a packet"));
  await player.until("word of it", (status) => /^Ignored an unreadable packet/.test(status.message));
  await desktop.printed(/Ignored an unreadable packet/);
  for (const data of [
    Buffer.alloc(0),
    { Rtc: [1, { Offer: "nonsense" }] },
    { Rtc: [1, { IceCandidate: '{"candidate":7}' }] },
    { Offer: "x" },
    5,
  ])
    say(data);

  await player.readyUp();
  await player.onScreen("race");
  // The magic, and then the top byte of the rules id.
  say(Buffer.from("Pw\x7f later"));
  await player.until(
    "word of the newer game",
    (status) => status.screen === "race" && /newer Powderline/.test(status.message),
  );
  assertAgreed([await player.result(), await desktop.result()]);
  await player.click("Lobby");
  assert.match((await player.onScreen("error")).message, /newer Powderline/);
  assert.deepEqual(player.errors, []);
});

test("a handshake that fails prints no panic on the desktop, which stays in its room", async (t) => {
  const server = await startServer(t);
  const desktop = startGame(t, ["join", `${server.link}?room=halfway`, "--headless", "--players=8"]);
  await desktop.printed(/In room/);
  const say = await takeSeat(t, server, "halfway", 1);
  // Whichever side has the lower id, an offer is taken once the desktop's own has had a quarter of a second.
  for (let attempt = 1; attempt <= 4; attempt++) {
    say({ Rtc: [attempt, { Offer: "v=0" }] });
    await sleep(300);
  }
  say(Buffer.from("not a packet"));
  await desktop.printed(/Ignored an unreadable packet/);
  assert.doesNotMatch(desktop.err, /panicked/);
});

test("a bad parameter is named", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const cases = {
    length: ["far", /length.*100 to 1000000/],
    quality: ["ultra", /low, medium or high/],
    room: ["a_b", /letters, digits or hyphens/],
  };
  for (const [name, [value, cause]] of Object.entries(cases)) {
    await player.open(server.link, { [name]: value });
    assert.match((await player.onScreen("error")).message, cause);
  }
});
