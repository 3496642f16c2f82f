// "Open to the internet", against Debian's miniupnpd on a router that does real NAT.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BEHIND_CARRIER, addHome } from "./support/home.js";
import { addHost } from "./support/network.js";
import { assertAgreed, startChromium } from "./support/player.js";
import { copyBundle, startGame } from "./support/programs.js";
import { inSweep, sleep, until } from "./support/waiting.js";

const PORT = 3536;
const bothWays = (computer, port = PORT) => ["tcp", "udp"].map((kind) => `${kind} ${port} to ${computer.address}:${PORT}`);

const HOSTING = ["host", "--headless", "--autopilot", "--json", "--length=100"];

function host(t, computer, ...flags) {
  return startGame(t, [...HOSTING, ...flags], { host: computer });
}

/** A build in a checkout holds no page, so this is a copy with one beside it. */
function gameWithPage(t) {
  const program = join(copyBundle(t, /^$/), "../powderline");
  copyFileSync(process.env.POWDERLINE_GAME, program);
  return [program];
}

async function outsideLink(game) {
  await game.printed(/In room/);
  return new URL(game.out.split("\n")[0]);
}

/** The status with which `link` answers `computer`, which is 0 if it does not. */
const statusOf = (link, computer) =>
  Number(computer.run(`curl -s -m 2 -o /dev/null -w "%{http_code}" ${link} || true`));

test("a browser in another home races a desktop through its router, and the mapping is gone afterwards", async (t) => {
  const home = await addHome(t);
  await home.startDaemon("upnp");
  // With the usual number taken, the page, the room and STUN must all follow the router to another.
  const neighbour = await home.addComputer();
  assert.equal((await outsideLink(host(t, neighbour, "--internet"))).host, `${home.address}:${PORT}`);
  const computer = await home.addComputer();
  const desktop = startGame(t, [...HOSTING, "--internet"], { host: computer, program: gameWithPage(t) });
  const link = await outsideLink(desktop);
  assert.deepEqual(home.mappings(), [...bothWays(neighbour), ...bothWays(computer, link.port)].sort());

  const elsewhere = await (await addHome(t)).addComputer();
  assert.deepEqual(
    ["healthz", "metrics"].map((path) => statusOf(`${link.origin}/${path}`, elsewhere)),
    [200, 404],
  );
  const browser = await startChromium(t, { host: elsewhere });
  await browser.open(link.href, { autopilot: 1 });
  await browser.byPaths("direct");
  await browser.readyUp();
  assertAgreed([await browser.result(), await desktop.result()]);
  await desktop.succeeds();
  assert.deepEqual(home.mappings(), bothWays(neighbour));
  assert.equal(statusOf(link.origin, elsewhere), 0);
});

test("unasked, no router is even looked for", async (t) => {
  const home = await addHome(t);
  const computer = await home.addComputer();
  const desktop = host(t, computer);
  await desktop.printed(/In room/);
  await sleep(1000);
  await desktop.kill("SIGINT");
  assert.equal(home.timesAsked(), 0);

  const asking = host(t, computer, "--internet");
  await asking.ended;
  assert.match(asking.err, /No router answered\. Turn on UPnP.* forward port 3536/);
  assert.deepEqual([asking.code, asking.out], [1, ""]);
  assert.ok(home.timesAsked() > 0);
});

for (const [protocol, signal] of [
  ["upnp", "SIGINT"],
  ["pcp", "SIGTERM"],
  ["nat-pmp", "SIGHUP"],
]) {
  test(`by ${protocol}, a second computer gets another port, and ${signal} closes only its own`, async (t) => {
    const home = await addHome(t);
    await home.startDaemon(protocol);
    const [first, second] = [await home.addComputer(), await home.addComputer()];
    await outsideLink(host(t, first, "--internet"));
    const desktop = host(t, second, "--internet");
    const link = await outsideLink(desktop);
    assert.deepEqual(home.mappings(), [...bothWays(first), ...bothWays(second, link.port)].sort());
    assert.equal(statusOf(`${link.origin}/healthz`, await addHost(t)), 200);

    assert.deepEqual(await desktop.kill(signal), [null, signal]);
    assert.deepEqual(home.mappings(), bothWays(first));
  });
}

// PCP's router may shorten a lease. UPnP's cannot, so there the game's own minute is waited for.
for (const [protocol, options] of [
  ["pcp", {}],
  ["upnp", inSweep],
]) {
  test(`by ${protocol}, the lease is renewed, which also mends a router that has forgotten it`, options, async (t) => {
    const home = await addHome(t);
    await home.startDaemon(protocol, ["min_lifetime=2", "max_lifetime=4"]);
    const computer = await home.addComputer();
    await outsideLink(host(t, computer, "--internet"));
    home.forgetMappings();
    await until("the renewal", () => String(home.mappings()) === String(bothWays(computer)), { limit: 90_000 });
  });
}

// A rule that denies PCP has miniupnpd try every port and log each, which outlasts a client's patience. A router that
// cannot write to its firewall refuses at once.
for (const [protocol, refusing] of [
  ["upnp", "deny 0-65535 0.0.0.0/0 0-65535"],
  ["pcp", "upnp_nat_chain=absent"],
]) {
  for (const [router, subnet, settings, advice] of [
    ["refuses", undefined, [refusing], /refused to open port 3536.* by hand/],
    ["is behind a carrier's NAT", BEHIND_CARRIER, [], /behind your provider's NAT.* let a friend host/],
  ]) {
    test(`by ${protocol}, a router that ${router} is told of, and is left forwarding nothing`, async (t) => {
      const home = await addHome(t, { subnet });
      await home.startDaemon(protocol, settings);
      const desktop = host(t, await home.addComputer(), "--internet");
      await until("the desktop to end", () => desktop.code !== undefined, { explain: () => desktop.out });
      assert.match(desktop.err, advice);
      assert.deepEqual([desktop.code, desktop.out, home.mappings()], [1, "", []]);
    });
  }
}
