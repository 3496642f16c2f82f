// A whole evening with real clients: a full room and its spectators ride a cup, and all end with one table.
// It takes a quiet machine and several minutes, so it is `cargo xtask game-night` and not one of the tests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_UDP, addHost, block } from "./support/network.js";
import { TINY, startChromium } from "./support/player.js";
import { startGame, startServer } from "./support/programs.js";
import { until } from "./support/waiting.js";

const RIDERS = Number(process.env.POWDERLINE_RIDERS ?? 16);
const BROWSERS = Number(process.env.POWDERLINE_BROWSERS ?? 2);
const SPECTATORS = 2;
const RACES = 3;
const POINTS = [25, 21, 18, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
/** In metres. A race in which somebody reloads must last until they are back. */
const SHORT = 150;
const LONG_ENOUGH_TO_RELOAD = 600;
const CUP_LIMIT_MS = 600_000;
/** The tick of a race at which people come and go: a second after "go". */
const UNDER_WAY = 240;

/**
 * @typedef {{ name: string, points: number, place: number }[]} Table
 * @typedef {Awaited<ReturnType<typeof startChromium>>} Browser
 * @typedef {ReturnType<typeof startGame>} Desktop
 */

/** One room on a server of its own, and the ways to come into it. */
class Evening {
  /** @param {import("node:test").TestContext} t */
  static async begin(t) {
    const server = await startServer(t);
    return new Evening(t, `${server.link}?room=game-night`);
  }

  /**
   * @param {import("node:test").TestContext} t
   * @param {string} link
   */
  constructor(t, link) {
    this.t = t;
    this.link = link;
  }

  /**
   * @param {string} name
   * @param {string[]} flags
   * @param {Awaited<ReturnType<typeof addHost>>} [host]
   */
  async desktop(name, flags, host) {
    const common = ["join", this.link, "--headless", "--json", `--name=${name}`, `--players=${RIDERS}`];
    const game = startGame(this.t, [...common, ...flags], { host });
    await game.printed(/In room/);
    return game;
  }

  /**
   * @param {string} name
   * @param {object} [parameters]
   */
  async browser(name, parameters = {}) {
    const player = await startChromium(this.t, { viewport: TINY });
    await player.open(this.link, { name, autopilot: 1, ...parameters });
    return player;
  }

  /**
   * Everybody but the host. The desktops come last, because the first race starts when the last of them is in. Every
   * other one of them is on `walled`, if there is such a machine.
   * @param {{ browsers: number, desktops: number, walled?: Awaited<ReturnType<typeof addHost>> }} guests
   */
  async guests({ browsers, desktops, walled }) {
    /** @type {{ spectators: Desktop[], browsers: Browser[], desktops: Desktop[] }} */
    const come = { spectators: [], browsers: [], desktops: [] };
    const hostOf = (/** @type {number} */ number) => (number % 2 ? walled : undefined);
    for (let number = 1; number <= SPECTATORS; number++) {
      come.spectators.push(await this.desktop(`Spectator ${number}`, ["--spectate"], hostOf(number)));
    }
    for (let number = 1; number <= browsers; number++) come.browsers.push(await this.browser(`Browser ${number}`));
    for (let number = 1; number <= desktops; number++) {
      come.desktops.push(await this.desktop(`Desktop ${number}`, ["--autopilot"], hostOf(number)));
    }
    return come;
  }
}

/**
 * Readies up for each race until this many have been ridden, and gives the table.
 * @param {Browser} player
 * @returns {Promise<Table>}
 */
async function rideInBrowser(player, races = RACES) {
  const readyUnlessDone = async () => {
    const status = await player.status();
    if (status.cup?.ridden >= races) return status.cup.table;
    if (status.cup && status.buttons.some((/** @type {[string]} */ [label]) => label === "Ready")) {
      await player.page.keyboard.press("Enter");
      await player.frames();
    }
    return undefined;
  };
  const explain = async () => JSON.stringify(await player.status());
  return until(`${races} races`, readyUnlessDone, { limit: CUP_LIMIT_MS, explain });
}

/**
 * Waits for a desktop to leave, and gives the table on its last line.
 * @param {Desktop} game
 * @returns {Promise<Table>}
 */
async function tableOfDesktop(game) {
  await until("a desktop's cup", () => game.code !== undefined, { limit: CUP_LIMIT_MS, explain: () => game.err });
  assert.equal(game.code, 0, game.err);
  return JSON.parse(game.out.trim().split("\n").at(-1) ?? "").cup;
}

/** @type {(game: Desktop) => any[]} */
const racesOf = (game) => game.results().filter((result) => result.riders);

/**
 * Checks that everybody has the one table, and that it adds up the races as `witness` printed them.
 * @param {import("node:test").TestContext} t
 * @param {Table[]} tables
 * @param {Desktop} witness
 */
function assertOneTable(t, tables, witness) {
  for (const table of tables) assert.deepEqual(table, tables[0]);
  const races = racesOf(witness).filter((race) => race.net.confirmed);
  assert.equal(races.length, RACES);
  /** @type {Record<string, number>} */
  const points = {};
  for (const { name, place } of races.flatMap((race) => race.riders)) {
    points[name] = (points[name] ?? 0) + POINTS[place - 1];
  }
  assert.deepEqual(Object.fromEntries(tables[0].map((line) => [line.name, line.points])), points);
  for (const { riders, net } of races) {
    const relayed = net.paths.filter((/** @type {string} */ path) => path === "relay").length;
    t.diagnostic(`${riders.length} riders, ${relayed} by the relay, ${net.stalled_ticks} stalled ticks`);
    assert.equal(net.desyncs, 0);
  }
  t.diagnostic(`${tables.length} clients agree: ${tables[0].map((line) => `${line.name} ${line.points}`).join(", ")}`);
}

/** How each kind of evening is walled in, and the paths that its host should then have. */
const NETWORKS = {
  direct: { wall: async () => undefined, paths: ["direct"] },
  relay: { wall: async (/** @type {any} */ t) => void block(t, ALL_UDP), paths: ["relay"] },
  mixed: { wall: addWalledHost, paths: ["direct", "relay"] },
};

/**
 * A machine whose UDP goes nowhere.
 * @param {import("node:test").TestContext} t
 */
async function addWalledHost(t) {
  const host = await addHost(t);
  block(t, `ip saddr ${host.address} ${ALL_UDP}`, `ip daddr ${host.address} ${ALL_UDP}`);
  return host;
}

for (const [name, { wall, paths }] of Object.entries(NETWORKS)) {
  test(`${name}: ${RIDERS} riders and ${SPECTATORS} spectators finish a cup with one table`, async (t) => {
    const walled = await wall(t);
    const evening = await Evening.begin(t);
    const host = await evening.desktop("Host", ["--autopilot", `--cup=${RACES}`, `--length=${SHORT}`, "--seed=5"]);
    const guests = await evening.guests({ browsers: BROWSERS, desktops: RIDERS - BROWSERS - 1, walled });
    const desktops = [host, ...guests.desktops, ...guests.spectators];
    const tables = await Promise.all([...desktops.map(tableOfDesktop), ...guests.browsers.map((b) => rideInBrowser(b))]);

    assertOneTable(t, tables, host);
    const hashes = (/** @type {Desktop} */ game) => racesOf(game).map((race) => race.hash);
    for (const game of desktops) assert.deepEqual(hashes(game), hashes(host));
    assert.ok(racesOf(host).every((race) => race.riders.length === RIDERS));
    assert.deepEqual([...new Set(racesOf(host).at(-1).net.paths)].sort(), paths);
    for (const player of guests.browsers) assert.deepEqual(player.errors, []);
  });
}

test("churn: the cup ends with one table though the host reloads, one leaves and one arrives", async (t) => {
  const evening = await Evening.begin(t);
  const host = await evening.browser("Host", { seed: 5, length: LONG_ENOUGH_TO_RELOAD });
  // A click in the middle of a choice steps it back: from the party mix to mountains, and from five races to three.
  for (const label of ["Cup", "Mix", "Races", "Start the cup"]) await host.click(label);
  const walled = await addWalledHost(t);
  const guests = await evening.guests({ browsers: BROWSERS - 1, desktops: RIDERS - BROWSERS, walled });
  const [leaver, ...stayers] = guests.desktops;
  const isUnderWay = (/** @type {number} */ ridden) => (/** @type {any} */ status) =>
    status.cup?.ridden === ridden && status.screen === "race" && status.tick > UNDER_WAY;

  const runTheEvening = async () => {
    await rideInBrowser(host, 1);
    await host.readyUp();
    await host.until("the second race", isUnderWay(1), CUP_LIMIT_MS);
    await host.page.reload();
    await leaver.kill();
    const latecomer = await evening.desktop("Latecomer", ["--autopilot"]);
    await host.until("the host to be back", (status) => status.host === "Host" && status.cup?.ridden >= 1);
    return Promise.all([rideInBrowser(host), tableOfDesktop(latecomer)]);
  };
  const others = [...stayers, ...guests.spectators].map(tableOfDesktop);
  const tables = await Promise.all([...others, ...guests.browsers.map((b) => rideInBrowser(b)), runTheEvening()]);

  const witness = stayers[0];
  assertOneTable(t, [...tables.slice(0, -1), ...tables.at(-1)], witness);
  const lastRiders = racesOf(witness)
    .at(-1)
    .riders.map((/** @type {{ name: string }} */ rider) => rider.name);
  assert.ok(lastRiders.includes("Host") && lastRiders.includes("Latecomer") && !lastRiders.includes("Desktop 1"));
  assert.equal((await host.status()).host, "Host");
});
