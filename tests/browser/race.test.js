// From a link to a result, and on to a rematch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addHost } from "./support/network.js";
import { assertAgreed, startChromium, startFirefox } from "./support/player.js";
import { startDisplay, startGame, startRival, startServer } from "./support/programs.js";
import { LONG, sleep } from "./support/waiting.js";

const length = LONG ? 2000 : 150;

test("two Chromiums invite, race over a direct channel, agree, and rematch", async (t) => {
  const server = await startServer(t);
  // On two subnets they can find each other only by the addresses that our server's STUN tells them.
  const ann = await startChromium(t, { host: await addHost(t) });
  const bob = await startChromium(t, { host: await addHost(t) });
  assert.match(
    (await fetch(server.link)).headers.get("content-security-policy"),
    /default-src 'self'.*script-src 'self' 'wasm-unsafe-eval'/,
  );

  assert.equal((await ann.open(server.link, { seed: "two friends", length })).screen, "menu");
  await ann.screenshot("menu");
  await ann.click("Invite a friend");
  const { invite } = await ann.until("a seat", (status) => status.players === 1);
  assert.match(invite, /^http:\/\/192\.0\.2\.1:\d+\/\?room=[0-9A-HJKMNP-TV-Z]{8}$/);
  await bob.open(invite, { autopilot: 1, length: 10 * length });
  await Promise.all([ann, bob].map((player) => player.byPaths("direct")));

  await ann.screenshot("lobby");
  const hashes = [];
  for (const round of ["race", "rematch"]) {
    await Promise.all([ann, bob].map((player) => player.readyUp()));
    await bob.onScreen("race");
    const results = await Promise.all([ann.ride(), bob.result()]);
    assertAgreed(results);
    assert.ok(
      (await bob.status()).riders.every((rider) => rider.progress >= length && rider.progress < 10 * length),
      "the first in chooses the length",
    );
    t.diagnostic(`${round}: ${JSON.stringify(results[0])}`);
    hashes.push(results[0].hash);
  }
  await ann.screenshot("results");
  assert.notEqual(hashes[0], hashes[1]);
  assert.deepEqual([...ann.errors, ...bob.errors], []);
});

test("a desktop window and a browser, each on real keys, race, agree, and rematch", async (t) => {
  const server = await startServer(t);
  const display = await startDisplay(t, "320x200");
  const browser = await startChromium(t);
  // The desktop's rider only tucks, so its run must be straight.
  const { invite } = await browser.open(server.link, { room: "mixed-doubles", ground: "open", seed: 5, length });
  const desktop = startGame(t, ["join", invite.toLowerCase(), "--json", "--size=320x200", "--quality=low"], {
    display,
  });
  await browser.byPaths("direct");
  for (const round of [0, 1]) {
    await sleep(1000);
    display.xdotool("key", "Return");
    await browser.readyUp();
    const riding = browser.ride();
    await browser.until("the start", (status) => status.screen === "race" && status.tick > 240);
    display.xdotool("keydown", "w", "keydown", "d");
    await browser.until("the desktop's key to steer its rider", (status) => status.riders[1].steer === 7);
    display.xdotool("keyup", "d");
    assertAgreed([await riding, await desktop.result(round)]);
    display.xdotool("keyup", "w");
  }
  assert.deepEqual(browser.errors, []);
});

test("Chromium, Firefox and a desktop race together", async (t) => {
  const server = await startServer(t);
  const browsers = { c: await startChromium(t), f: await startFirefox(t) };
  for (const order of LONG ? ["cfd", "cdf", "fcd", "fdc", "dcf", "dfc"] : ["dfc"]) {
    const link = `${server.link}?room=${order}`;
    let desktop;
    for (const who of order) {
      if (who === "d") {
        desktop = startGame(t, ["join", link, "--headless", "--autopilot", "--json", "--players=3", "--length=100"]);
        await desktop.printed(/In room/);
      } else {
        await browsers[who].open(link, { autopilot: 1, length: 100 });
      }
    }
    await Promise.all(
      Object.values(browsers).map((player) => player.byPaths("direct", "direct").then(() => player.readyUp())),
    );
    assertAgreed([await browsers.c.result(), await browsers.f.result(), await desktop.result()]);
    await desktop.succeeds();
  }
  assert.deepEqual([...browsers.c.errors, ...browsers.f.errors], []);
});

test("two desktops ride a cup that a third watches, and all three end on its table", async (t) => {
  const server = await startServer(t);
  const join = async (name, ...flags) => {
    const game = startGame(t, ["join", `${server.link}?room=cup`, "--headless", "--json", `--name=${name}`, ...flags]);
    await game.printed(/In room/);
    return game;
  };
  const games = [await join("Ann", "--cup=2", "--length=100", "--autopilot"), await join("Cy", "--spectate")];
  games.push(await join("Bob", "--autopilot"));
  await Promise.all(games.map((game) => game.succeeds()));
  const [first, second, { cup }] = games[0].results();
  const points = (name) => [first, second].map((race) => [25, 21][race.riders.find((r) => r.name === name).place - 1]);
  assert.deepEqual(
    cup.map((line) => [line.place, line.points]),
    cup.map(({ name }, index) => [index + 1, points(name)[0] + points(name)[1]]),
  );
  for (const game of games) {
    assert.deepEqual(
      game.results().map((line) => line.hash ?? line.cup),
      [first.hash, second.hash, cup],
    );
  }
});

test("eight desktops race in a room that one of them hosts", async (t) => {
  const host = startGame(t, [
    "host",
    "--listen=0.0.0.0:0",
    "--headless",
    "--autopilot",
    "--json",
    "--players=8",
    "--length=100",
  ]);
  const [link] = await host.printed(/http:\S+/);
  await host.printed(/In room/);
  const guests = Array.from({ length: 7 }, () => startRival(t, link, { players: 8 }));
  assertAgreed(await Promise.all([host, ...guests].map((game) => game.result())));
});
