// Two players in two homes, each behind a router that does real NAT and lets nothing in unasked. Only the server's own
// STUN tells them of their outside addresses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addHome } from "./support/home.js";
import { HERE, block, countPackets } from "./support/network.js";
import { assertAgreed, startChromium, startFirefox } from "./support/player.js";
import { startGame, startRival, startServer } from "./support/programs.js";
import { inSweep, until } from "./support/waiting.js";

/** A headless desktop readies up at once, so its race must last long enough for a handshake. */
const DESKTOPS_LENGTH = 400;
/** By this many packets from one router to the other, ICE has had its try. */
const CHECKS = 5;

async function join(t, kind, home, link, length) {
  const host = await home.addComputer();
  if (kind === "desktop") {
    return startGame(t, ["join", link, "--headless", "--autopilot", "--json", `--length=${length}`], { host });
  }
  const browser = await startChromium(t, { host });
  await browser.open(link, { autopilot: 1, length });
  return browser;
}

for (const symmetric of [false, true]) {
  for (const kinds of [
    ["desktop", "browser"],
    ["browser", "browser"],
    ["desktop", "desktop"],
  ]) {
    const path = symmetric ? "relay" : "direct";
    const name = `behind ${symmetric ? "symmetric" : "ordinary"} NATs, a ${kinds.join(" and a ")} race ${path}`;
    test(name, kinds[0] === kinds[1] ? inSweep : {}, async (t) => {
      const link = `${(await startServer(t)).link}?room=homes`;
      const homes = [await addHome(t, { symmetric }), await addHome(t, { symmetric })];
      const packets = countPackets(t, ...homes);
      const length = kinds.includes("browser") ? 100 : DESKTOPS_LENGTH;
      const players = [await join(t, kinds[0], homes[0], link, length), await join(t, kinds[1], homes[1], link, length)];
      const browsers = players.filter((_, index) => kinds[index] === "browser");
      await until("one router to try the other", () => packets() >= CHECKS);
      for (const browser of browsers) await browser.byPaths(path);
      for (const browser of browsers) await browser.readyUp();
      assertAgreed(await Promise.all(players.map((player) => player.result())), path);
      for (const browser of browsers) assert.deepEqual(browser.errors, []);
    });
  }
}

// Firefox is driven over loopback, so it stays here, behind a firewall that filters as a NAT does. Either way it must
// take the desktop's candidates, or nothing that the desktop sends is let in.
test("Firefox behind a firewall and a desktop behind a NAT go direct", inSweep, async (t) => {
  const server = await startServer(t);
  block(t, `iifname != lo ip daddr ${HERE} udp dport != ${server.port} ct state new`);
  const firefox = await startFirefox(t);
  const { invite } = await firefox.open(server.link, { room: "firefox" });
  startRival(t, invite, { host: await (await addHome(t)).addComputer() });
  await firefox.byPaths("direct");
});
