// One player's trouble never ends the others' race.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { ALL_UDP, addHost, block } from "./rig/network.js";
import { assertAgreed, startChromium } from "./rig/player.js";
import { startGame, startRival, startServer } from "./rig/programs.js";
import { LONG, sleep, timed, until } from "./rig/waiting.js";

/** Two browsers on their own subnets, in one lobby. The first hosts. */
async function meet(t, length, server) {
  server ??= await startServer(t);
  const hosts = [await addHost(t), await addHost(t)];
  const players = [await startChromium(t, { host: hosts[0] }), await startChromium(t, { host: hosts[1] })];
  for (const player of players) await player.open(server.link, { room: "absence", seed: 5, autopilot: 1, length });
  const all = (task) => Promise.all(players.map(task));
  const race = () => all((player) => player.readyUp().then(() => player.until("the start", (status) => status.screen === "race" && status.tick > 240)));
  return { server, hosts, players, all, race, results: () => all((player) => player.result()) };
}

const absent = (seat, wanted) => (status) => status.screen === "race" && status.riders[seat].absent === wanted;

/** Waits for a bot to take over `seat`, which must be within `seconds` of the player's own clock from `before`. */
async function absence(player, seat, before, seconds) {
  const [from, to] = [before, await player.until("the absence", absent(seat, true))].map((status) => status.tick + status.stalled_ticks);
  assert.ok(to - from < 60 * seconds, `it took ${to - from} ticks`);
}

test("a tab that is hidden in the lobby and then in the race holds nobody up", async (t) => {
  const hiddenFor = LONG ? 90_000 : 6000;
  const { players: [hider, friend], results } = await meet(t, LONG ? 3000 : 200);
  await hider.readyUp();
  await hider.button("Not ready");
  const show = await hider.hide();
  await sleep(hiddenFor);
  await friend.readyUp();
  const before = await friend.until("the start", (status) => status.tick > 60);
  const elapsed = await timed(() => sleep(hiddenFor));
  const after = await friend.status();
  t.diagnostic(`${after.tick - before.tick} ticks in ${elapsed} ms, ${after.stalled_ticks} stalled`);
  assert.ok(absent(0, false)(after) && after.stalled_ticks === 0, JSON.stringify(after));
  await show();
  assertAgreed(await results());
});

test("a host whose page is frozen returns to the same room", async (t) => {
  const { players: [host, friend], race, results } = await meet(t, 100);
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
  const { hosts, players: [unlucky, friend], race, results } = await meet(t, 800);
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
  test(`a ${path} race outlives a restart of the server, and the rematch works`, async (t) => {
    if (path === "relay") block(t, ALL_UDP);
    const { server, players, all, race, results } = await meet(t, 300);
    await all((player) => player.byPaths(path));
    await race();
    const before = await all((player) => player.status());
    await server.kill();
    await Promise.all([sleep(4000), path === "relay" && all((player, seat) => absence(player, 1 - seat, before[seat], 4))]);
    const during = await all((player) => player.status());
    assert.ok(path === "relay" || during.every((status, seat) => absent(1 - seat, false)(status) && status.stalled_ticks === before[seat].stalled_ticks), JSON.stringify(during));

    await startServer(t, { port: server.port });
    const together = (status) => absent(0, false)(status) && absent(1, false)(status);
    t.diagnostic(`together ${await timed(() => all((player) => player.until("each other", together)))} ms after its return`);
    assertAgreed(await results(), path);
    await race();
    assert.deepEqual((await players[0].status()).riders.map((rider) => rider.absent), [false, false]);
  });
}

async function enterCode(player, code) {
  await player.click("Join a room");
  await player.button("Invite");
  await player.page.keyboard.type(`${code}\n`);
}

test("fifty joins and cancels leak no connection in a browser, on a desktop or in the server", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => {
    window.made = [];
    for (const name of ["RTCPeerConnection", "WebSocket"]) window[name] = new Proxy(window[name], { construct: (kind, args) => window.made[window.made.push(new kind(...args)) - 1] });
  });
  const desktop = startGame(t, ["join", `${server.link}?room=revolving`, "--headless", "--players=8"]);
  await desktop.printed(/In room/);
  await player.open(server.link);
  const held = (run) => ["fd", "task"].map((kind) => readdirSync(`/proc/${run.child.pid}/${kind}`).length);
  const visit = async (stay) => {
    await enterCode(player, "revolving");
    await player.until("the lobby", (status) => status.players === 2 && !status.buttons.some(([name]) => name === "Length") && status.buttons.length > 1);
    await stay();
    await player.click("Leave");
    await player.onScreen("menu");
  };
  await visit(() => player.byPaths("direct"));
  await desktop.printed(/left the room/);
  const before = held(desktop);

  // They leave at every stage of a handshake.
  for (let round = 1; round < 50; round++) await visit(() => (round % 10 === 0 ? player.byPaths("direct") : sleep((round % 5) * 60)));
  const open = () => player.page.evaluate(() => window.made.filter((made) => made.signalingState !== "closed" && made.readyState !== WebSocket.CLOSED).length);
  await until("the page's connections to close", async () => (await open()) === 0);
  assert.ok((await player.page.evaluate(() => window.made.length)) > 60);
  await until("the desktop's sockets and threads to go", () => held(desktop).every((count, kind) => count <= before[kind]), { explain: () => `${held(desktop)} against ${before}` });
  const sockets = () => execFileSync("ss", ["-Htn", "state", "established", "sport", `:${server.port}`], { encoding: "utf8" }).trim().split("\n").length;
  await player.page.close();
  await until("the server to be left with the desktop alone", () => sockets() === 1);
  assert.deepEqual(player.errors, []);
});

test("leaving just as the channel opens crashes nothing", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.page.evaluateOnNewDocument(() => {
    window.seen = [];
    // The real connection, watched. Once it has found its peer, the page is busy for a while and Leave is pressed.
    window.RTCPeerConnection = class extends RTCPeerConnection {
      // The handshake waits for the lobby to fill, so that Leave stays where it is.
      async setRemoteDescription(description) {
        for (let frame = 0; frame < 600 && window.powderline.status().players < 2; frame++) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return super.setRemoteDescription(description);
      }

      createDataChannel(...args) {
        const channel = super.createDataChannel(...args);
        channel.addEventListener("open", () => window.seen.push(`opened when ${this.signalingState}`));
        // Either may be the last event before the channel opens, so they take turns.
        const state = window.seen.filter((event) => event === "left").length % 2 ? "connectionState" : "iceConnectionState";
        this.addEventListener(`${state.toLowerCase()}change`, () => {
          if (this[state] !== "connected") return;
          for (const began = performance.now(); performance.now() - began < 150; );
          const [, clientX, clientY] = window.powderline.status().buttons.find(([name]) => name === "Leave");
          for (const type of ["mousedown", "mouseup"]) document.querySelector("canvas").dispatchEvent(new MouseEvent(type, { clientX, clientY }));
          window.seen.push("left");
        });
        return channel;
      }
    };
  });
  await startGame(t, ["join", `${server.link}?room=doorway`, "--headless", "--players=8"]).printed(/In room/);
  await player.open(server.link);
  const count = (event) => player.page.evaluate((event) => window.seen.filter((other) => other === event).length, event);
  for (let round = 0; round < 12 && (await count("opened when closed")) < 2; round++) {
    await enterCode(player, "doorway");
    await until("Leave to be pressed", async () => (await count("left")) > round);
    await sleep(300);
    await player.onScreen("menu", 5000);
  }
  t.diagnostic(`a closed connection's channel opened ${await count("opened when closed")} times in ${await count("left")}`);
  assert.deepEqual(player.errors, []);
  if ((await count("opened when closed")) === 0) t.skip("this Chromium never opened a closed connection's channel");
});

test("a desktop that loses the network gets its rider back", async (t) => {
  const [server, player, host] = [await startServer(t), await startChromium(t), await addHost(t)];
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
