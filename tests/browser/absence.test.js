// One player's trouble never ends the others' race.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_UDP, addHost, block } from "./support/network.js";
import { TINY, assertAgreed, startChromium } from "./support/player.js";
import { startRival, startServer } from "./support/programs.js";
import { LONG, inSweep, sleep, timed } from "./support/waiting.js";

/** Two browsers on their own subnets, in one lobby. The first hosts. */
async function meet(t, length, server) {
  server ??= await startServer(t);
  const hosts = [await addHost(t), await addHost(t)];
  const players = [await startChromium(t, { host: hosts[0] }), await startChromium(t, { host: hosts[1] })];
  for (const player of players) await player.open(server.link, { room: "absence", seed: 5, autopilot: 1, length });
  const all = (task) => Promise.all(players.map(task));
  await all((player) => player.among(2));
  const race = () =>
    all((player) =>
      player.readyUp().then(() => player.until("the start", (status) => status.screen === "race" && status.tick > 240)),
    );
  return { server, hosts, players, all, race, results: () => all((player) => player.result()) };
}

const absent = (seat, wanted) => (status) => status.screen === "race" && status.riders[seat].absent === wanted;

/** Waits for a bot to take over `seat`, which must be within `seconds` of the player's own clock from `before`. */
async function absence(player, seat, before, seconds) {
  const after = await player.until("the absence", absent(seat, true));
  const ticks = after.tick + after.stalled_ticks - before.tick - before.stalled_ticks;
  assert.ok(ticks < 60 * seconds, `it took ${ticks} ticks`);
}

test("a hidden tab is waited for in the lobby, and holds nobody up in the race", async (t) => {
  const hiddenFor = LONG ? 90_000 : 6000;
  const {
    players: [hider, friend],
    results,
  } = await meet(t, LONG ? 3000 : 300);
  await hider.readyUp();
  await hider.button("Not ready");
  const showInLobby = await hider.hide();
  await sleep(hiddenFor);
  await friend.readyUp();
  assert.equal((await friend.reads(/Waiting for .* in another tab/)).players, 2);
  await showInLobby();
  await hider.until("the start", (status) => status.tick > 0);

  const show = await hider.hide();
  const before = await friend.until("the countdown to end", (status) => status.tick > 180);
  const elapsed = await timed(() => sleep(hiddenFor));
  const after = await friend.status();
  // Opening the other tab may itself freeze the browser for a moment, which is before this count begins.
  const stalled = after.stalled_ticks - before.stalled_ticks;
  t.diagnostic(`${after.tick - before.tick} ticks in ${elapsed} ms, ${stalled} stalled`);
  assert.ok(absent(0, false)(after) && stalled === 0, JSON.stringify(after));
  await show();
  assertAgreed(await results());
});

test("a host whose page is frozen returns to the same room", inSweep, async (t) => {
  const {
    players: [host, friend],
    race,
    results,
  } = await meet(t, 100);
  const { invite, names } = await friend.byPaths("direct");
  // As on a phone: every process of the browser stops, so not even its pings are answered.
  const signal = (name) => process.kill(-host.browser.process().pid, name);
  signal("SIGSTOP");
  await sleep(LONG ? 60_000 : 6000).finally(() => signal("SIGCONT"));
  const back = await host.until("the room", (status) => status.players === 2 && String(status.paths) === "direct");
  assert.deepEqual([back.screen, back.invite, back.names], ["lobby", invite, names]);
  await race();
  assertAgreed(await results());
});

test("one who reloads, and one who loses the network for 10 s, get their rider back", async (t) => {
  const {
    hosts,
    players: [unlucky, friend],
    race,
    results,
  } = await meet(t, 800);
  await race();
  await unlucky.page.reload();
  t.diagnostic(`back ${await timed(() => unlucky.until("the race", absent(0, false)))} ms after a reload`);
  await friend.until("the return", absent(0, false));
  await sleep(2000);

  const before = await friend.status();
  const reconnect = block(t, `ip saddr ${hosts[0].address}`, `ip daddr ${hosts[0].address}`);
  await sleep(10_000);
  const during = await friend.status();
  assert.ok(absent(0, true)(during));
  t.diagnostic(`the friend was held for ${during.stalled_ticks - before.stalled_ticks} ticks`);
  reconnect();
  t.diagnostic(`back ${await timed(() => friend.until("the return", absent(0, false)))} ms after the network`);
  assertAgreed(await results());
});

for (const path of ["direct", "relay"]) {
  test(`a ${path} race outlives a restart of the server, and the rematch works`, path === "direct" ? {} : inSweep, async (t) => {
    if (path === "relay") block(t, ALL_UDP);
    const { server, players, all, race, results } = await meet(t, 300);
    await all((player) => player.byPaths(path));
    await race();
    const before = await all((player) => player.status());
    await server.kill();
    await Promise.all([
      sleep(4000),
      path === "relay" && all((player, seat) => absence(player, 1 - seat, before[seat], 4)),
    ]);
    const during = await all((player) => player.status());
    assert.ok(
      path === "relay" ||
        during.every(
          (status, seat) => absent(1 - seat, false)(status) && status.stalled_ticks === before[seat].stalled_ticks,
        ),
      JSON.stringify(during),
    );

    await startServer(t, { port: server.port });
    const together = (status) => absent(0, false)(status) && absent(1, false)(status);
    t.diagnostic(
      `together ${await timed(() => all((player) => player.until("each other", together)))} ms after its return`,
    );
    assertAgreed(await results(), path);
    await race();
    assert.deepEqual(
      (await players[0].status()).riders.map((rider) => rider.absent),
      [false, false],
    );
  });
}

test("a second tab is a second player, and the link gives back the rider of a tab closed in mid-race", async (t) => {
  const server = await startServer(t);
  const closed = await startChromium(t, { viewport: TINY });
  const { invite } = await closed.open(server.link, { room: "oops", seed: 5, autopilot: 1, length: 450 });
  const second = await closed.anotherTab(TINY);
  await second.open(invite);
  await second.until("two players", (status) => status.players === 2);
  await second.click("Leave");
  await second.page.goto("about:blank");

  await closed.page.bringToFront();
  await closed.until("the second tab to have gone", (status) => status.players === 1);
  const rival = startRival(t, invite);
  await closed.readyUp();
  const { seat } = await closed.until("the start", (status) => status.tick > 200);
  await closed.page.close();
  await rival.printed(/A bot is riding/);

  const reopened = await closed.anotherTab(TINY);
  await reopened.open(invite, { autopilot: 1 });
  assert.equal((await reopened.until("the rider", absent(seat, false))).seat, seat);
  const { hash } = await reopened.result();
  assert.equal(hash, (await rival.result()).hash);
});

test("a desktop that loses the network gets its rider back", inSweep, async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const host = await addHost(t);
  const { invite } = await player.open(server.link, { room: "cable", seed: 5, autopilot: 1, length: LONG ? 900 : 450 });
  await player.readyUp();
  const desktop = startRival(t, invite, { host });
  await player.until("the start", (status) => status.tick > 200);
  const reconnect = block(t, `ip saddr ${host.address}`, `ip daddr ${host.address}`);
  await Promise.all([sleep(LONG ? 10_000 : 5000), absence(player, 1, await player.status(), 5)]);
  reconnect();
  await player.until("the return", absent(1, false));
  assertAgreed([await player.result(), await desktop.result()]);
});
