// A stranger learns nothing of where a player is: not from a signal, and not from a packet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HERE, addHost, countPackets } from "./support/network.js";
import { TINY, assertAgreed, startChromium } from "./support/player.js";
import { startDisplay, startGame, startRival, startServer, startTurn } from "./support/programs.js";
import { startRecordingProxy } from "./support/signals.js";
import { sleep, until } from "./support/waiting.js";

/** Three seconds of relayed packets in a lobby, by when any handshake that was going to begin has begun. */
const ENOUGH_SIGNALS = 30;

/** Each puts a player on `host` in the queue. A browser's returns the player. */
const FIND_STRANGER = {
  async Chromium(t, proxy, host) {
    const player = await startChromium(t, { host, viewport: TINY });
    await player.findStranger(proxy.link, { autopilot: 1, length: 100 });
    return player;
  },

  async desktop(t, proxy, host) {
    const display = await startDisplay(t, "320x200", host);
    const press = (...keys) => display.xdotool("key", "--delay", "200", ...keys);
    const visit = (room) => proxy.visits.find((visit) => visit.address === host.address && visit.room === room);
    // A desktop learns of a server by visiting a room on it.
    const room = `DOOR${host.address.split(".").at(-1)}`;
    startGame(t, ["join", `${proxy.link}?room=${room}`, "--size=320x200", "--quality=low"], { host, display });
    await until("the desktop's lobby", () => visit(room)?.notices.includes("KeepAlive"));
    press("Down", "Return");
    await until("Leave to be pressed", () => visit(room).closed);
    press("Down", "Down", "Down", "Down");
    // The first Return presses Quick match, the second Find a rider, and any more press nothing.
    await until("the queue", async () => {
      press("Return");
      await sleep(500);
      return visit("QUICK");
    });
  },
};

async function startRecordedServer(t, { turn }) {
  const server = await startServer(t, { flags: turn ? await startTurn(t) : [] });
  return startRecordingProxy(t, server);
}

/** Every signal that has been delivered to `host`. */
function signalsTo(proxy, host) {
  const visits = proxy.visits.filter((visit) => visit.address === host.address);
  const signals = visits.flatMap((visit) => visit.notices).filter((notice) => notice.Signal);
  return [...signals.map((notice) => notice.Signal.data), ...visits.flatMap((visit) => visit.packets)];
}

/** Checks that `signals` have nothing in them of `sender`, and no address at all but the TURN server's. */
function assertAnonymous(signals, sender) {
  assert.ok(signals.length > 0);
  const addressBytes = Buffer.from(sender.address.split(".").map(Number));
  for (const packet of signals.filter(Buffer.isBuffer)) {
    assert.ok(!packet.includes(sender.address) && !packet.includes(addressBytes), packet.toString("hex"));
  }
  const handshakes = JSON.stringify(signals.filter((signal) => !Buffer.isBuffer(signal)));
  const addresses = handshakes.match(/\d+\.\d+\.\d+\.\d+/g) ?? [];
  assert.deepEqual(
    addresses.filter((address) => address !== HERE && address !== "0.0.0.0"),
    [],
  );
  assert.doesNotMatch(handshakes, /typ (?!relay)|\.local|IP6|raddr (?!0\.0\.0\.0 rport 9\b)/);
}

// A desktop cannot keep WebRTC to TURN, so it uses the relay alone.
for (const { kinds, turn, path } of [
  { kinds: ["Chromium", "Chromium"], turn: true, path: "turn" },
  { kinds: ["Chromium", "Chromium"], turn: false, path: "relay" },
  { kinds: ["desktop", "Chromium"], turn: true, path: "relay" },
  { kinds: ["desktop", "desktop"], turn: false, path: "relay" },
]) {
  const setting = `${kinds.join(" and ")}, ${turn ? "with" : "without"} TURN`;
  test(`quick match tells neither stranger the other's address, and sends no packet there: ${setting}`, async (t) => {
    const proxy = await startRecordedServer(t, { turn });
    const first = await addHost(t);
    const second = await addHost(t);
    const counters = [countPackets(t, first, second), countPackets(t, second, first)];
    await FIND_STRANGER[kinds[0]](t, proxy, first);
    const browser = await FIND_STRANGER[kinds[1]](t, proxy, second);

    const hasHeard = (host) => signalsTo(proxy, host).length > ENOUGH_SIGNALS;
    // Signals stop when WebRTC takes over, whether by TURN or, wrongly, direct.
    const hasMet = () => (hasHeard(first) && hasHeard(second)) || counters.some((count) => count() > 0);
    if (path === "turn") await browser.until("WebRTC", (status) => ["turn", "direct"].includes(status.paths[0]));
    else await until("the strangers to meet", hasMet);

    assertAnonymous(signalsTo(proxy, first), second);
    assertAnonymous(signalsTo(proxy, second), first);
    assert.deepEqual(
      counters.map((count) => count()),
      [0, 0],
    );
    await browser?.byPaths(path);
    const [firstRoom, secondRoom] = [first, second].map((host) => lastRoomOf(proxy, host));
    assert.ok(firstRoom === secondRoom && firstRoom !== "QUICK", `${firstRoom} and ${secondRoom}`);
  });
}

function lastRoomOf(proxy, host) {
  return proxy.visits.findLast((visit) => visit.address === host.address)?.room;
}

test("a player who hides races one who does not, and sends nothing to the addresses that they give", async (t) => {
  const proxy = await startRecordedServer(t, { turn: true });
  const hiding = await addHost(t);
  const open = await addHost(t);
  const packetsFromHiding = countPackets(t, hiding, open);
  const player = await startChromium(t, { host: hiding, viewport: TINY });
  await player.page.evaluateOnNewDocument(() => {
    localStorage.setItem("powderline/settings.json", '{ "hide_address": true }');
  });
  const { invite } = await player.open(proxy.link, { room: "hidden", seed: 5, autopilot: 1, length: 100 });
  const rival = startRival(t, invite, { host: open });
  await player.until("WebRTC", (status) => ["turn", "direct"].includes(status.paths[0]));
  await player.readyUp();
  const results = [await player.result(), await rival.result()];

  assertAnonymous(signalsTo(proxy, open), hiding);
  assert.ok(JSON.stringify(signalsTo(proxy, hiding)).includes(open.address), "the rival gives its address");
  assert.equal(packetsFromHiding(), 0);
  assertAgreed(results, "turn");
});
