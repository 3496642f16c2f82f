// The game in WebKit, which lets a page copy or pick a file only during a gesture.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { TINY, assertAgreed, startChromium } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { SAMPLES } from "./support/storage.js";
import { LONG, until } from "./support/waiting.js";
import { startWebKit } from "./support/webkit.js";

test("WebKit copies an invite, races Chromium to one hash, opens a file, and rides offline", async (t) => {
  const server = await startServer(t);
  // Only localhost is a secure context without a certificate.
  const link = `http://localhost:${server.port}/`;
  const [ann, bob] = await Promise.all([startWebKit(t), startChromium(t, { viewport: TINY })]);
  const race = { seed: 5, length: LONG ? 2000 : 100, autopilot: 1 };
  await ann.open(link, race);

  await ann.click("Invite a friend");
  const { invite } = await ann.among(1);
  assert.equal(await until("the clipboard", () => ann.clipboard()), invite);
  await bob.open(invite, race);
  await Promise.all([ann.among(2), bob.among(2)]);
  await ann.click("Ready");
  await bob.readyUp();
  const results = await Promise.all([ann.result(), bob.result()]);
  // Debian builds WebKit without WebRTC.
  const hasWebRtc = await ann.page.evaluate(() => "RTCDataChannel" in window);
  assertAgreed(results, hasWebRtc ? "direct" : "relay");
  t.diagnostic(`WebKitGTK ${ann.version}: ${JSON.stringify(results[0])}`);
  await bob.page.close();
  await ann.reads(/Safari clears your records/);

  await ann.click("Leave");
  await ann.click("Replays");
  // Under a driver, WebKit cancels each dialog that it agrees to open. One that it refuses gives no event.
  await ann.page.evaluate(() => addEventListener("cancel", () => (window.hasOpened = true), { capture: true }));
  await ann.click("Open a file");
  await until("the file dialog", () => ann.page.evaluate(() => window.hasOpened));
  await ann.chooseFile(join(SAMPLES, "replay-1.powder"));
  await ann.button("Watch");

  await ann.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await server.kill();
  await ann.open(link, { seed: 3, autopilot: 1 });
  assert.ok(await ann.page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  await ann.click("Ride");
  await ann.until("the rider to be under way", (status) => status.screen === "race" && status.speed_kmh > 5);
});
