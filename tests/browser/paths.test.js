// If both can open the page, they can race. Each test asserts the path taken, so that the relay cannot
// hide broken WebRTC.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { test } from "node:test";
import { ALL_UDP, DIRECT_UDP, HERE, addHost, block } from "./support/network.js";
import { assertAgreed, startChromium } from "./support/player.js";
import { startRival, startServer, startTurn } from "./support/programs.js";
import { inSweep, sleep, timed } from "./support/waiting.js";

/** Two browsers and a desktop, each on its own subnet, in one lobby. */
async function gather(t, server, length) {
  const players = [
    await startChromium(t, { host: await addHost(t) }),
    await startChromium(t, { host: await addHost(t) }),
  ];
  for (const player of players) await player.open(server.link, { room: "paths", seed: 5, autopilot: 1, length });
  const desktop = startRival(t, `${server.link}?room=paths`, { players: 3, host: await addHost(t) });
  const all = (task) => Promise.all(players.map(task));
  return { all, results: async () => [...(await all((player) => player.result())), await desktop.result()] };
}

test("with direct UDP blocked, the race runs through TURN", async (t) => {
  block(t, DIRECT_UDP);
  const { all, results } = await gather(t, await startServer(t, { flags: await startTurn(t) }), 100);
  await all((player) => player.byPaths("turn", "turn").then(() => player.readyUp()));
  assertAgreed(await results(), "turn");
});

test("with all UDP blocked, the race runs through the relay", async (t) => {
  block(t, ALL_UDP);
  const { all, results } = await gather(t, await startServer(t), 100);
  await all((player) => player.byPaths("relay", "relay").then(() => player.readyUp()));
  assertAgreed(await results(), "relay");
});

test("a race that starts on the relay goes direct when UDP comes, and survives losing it again", inSweep, async (t) => {
  const unblock = block(t, ALL_UDP);
  const { all, results } = await gather(t, await startServer(t), 900);
  await all((player) => player.byPaths("relay", "relay").then(() => player.readyUp()));
  await all((player) => player.until("the start", (status) => status.tick > 200));
  unblock();
  t.diagnostic(`direct after ${await timed(() => all((player) => player.byPaths("direct", "direct")))} ms`);
  const unblockAgain = block(t, ALL_UDP);
  await all((player) => player.byPaths("relay", "relay"));
  await sleep(1500);
  unblockAgain();
  await all((player) => player.byPaths("direct", "direct"));
  assert.ok(
    (await all((player) => player.status())).every(
      (status) => status.screen === "race" && status.riders.every((rider) => !rider.absent),
    ),
  );
  assertAgreed(await results());
});

/** A STUN server that answers late. Returns the flags with which our server hands it out. */
async function startSlowStun(t, delay) {
  const socket = createSocket("udp4").bind(0, HERE);
  await once(socket, "listening");
  let open = true;
  t.after(() => {
    open = false;
    socket.close();
  });
  socket.on("message", async (request, { address, port }) => {
    // A binding success with one XOR-MAPPED-ADDRESS: RFC 8489, sections 5 and 14.2.
    const masked = (bytes) => bytes.map((byte, index) => byte ^ request[4 + index]);
    const mapped = [...masked([port >> 8, port & 255]), ...masked(address.split("."))];
    await sleep(delay, null, { ref: false });
    if (open)
      socket.send(
        Buffer.from([1, 1, 0, 12, ...request.subarray(4, 20), 0, 0x20, 0, 8, 0, 1, ...mapped]),
        port,
        address,
      );
  });
  return ["--stun-address", `${HERE}:${socket.address().port}`];
}

for (const stun of ["working", "slow", "silent"]) {
  const path = stun === "silent" ? "relay" : "direct";
  test(`with ${stun} STUN, a friend is seen in the lobby within seconds, and the path is ${path}`, stun === "silent" ? {} : inSweep, async (t) => {
    const server = await startServer(t, { flags: stun === "slow" ? await startSlowStun(t, 1500) : [] });
    if (stun === "silent") block(t, `udp dport ${server.port}`);
    const first = await startChromium(t, { host: await addHost(t) });
    const second = await startChromium(t, { host: await addHost(t) });
    const { invite } = await first.open(server.link, { room: stun });
    // The first is off pasting the link somewhere.
    await first.hide();
    // The 2 s budget is measured by `cargo xtask bench page`. This limit is far under matchbox's own 40 s.
    const wait = await timed(() =>
      second.open(invite).then(() => second.until("the friend", (status) => status.players === 2, 8000)),
    );
    t.diagnostic(`from the link to the friend: ${wait} ms`);
    await second.byPaths(path);
    assert.deepEqual([...first.errors, ...second.errors], []);
  });
}
