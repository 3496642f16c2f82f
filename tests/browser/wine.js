// The Windows archive that `cargo xtask wine` has unpacked, under Wine. Wine is not Windows: see docs/desktop.md.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertTakesDrops } from "./support/drag.js";
import { addHome } from "./support/home.js";
import { addHost } from "./support/network.js";
import { assertAgreed } from "./support/player.js";
import { start, startDisplay, startGame, startRival, startServer } from "./support/programs.js";
import { sleep, until } from "./support/waiting.js";

const GAME = join(process.env.POWDERLINE_INSTALLED, "powderline/powderline.exe");
const DRIVE = join(process.env.WINEPREFIX, "drive_c");
const STORED = join(DRIVE, "users", userInfo().username, "AppData/Roaming/powderline");
const SMALL = ["--size=320x200", "--quality=low"];
const RACE = ["--headless", "--autopilot", "--json", "--length=200"];
/** In a PE file: where its header's offset is, where the subsystem is in that header, and that of a windowed program. */
const PE = { headerOffsetAt: 0x3c, subsystemAt: 92, windowed: 2 };

// Wine would otherwise offer to download Mono and Gecko, and write to the desktop's menus.
Object.assign(process.env, { WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=", DISPLAY: "" });

const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
/** Wine's own programs keep the display and the network of the first game, so they end with each test. */
function stopWine() {
  spawnSync("wineserver", ["-k"]);
  spawnSync("wineserver", ["-w"]);
}

function startWindows(t, args, { display, host, env } = {}) {
  stopWine();
  rmSync(STORED, { recursive: true, force: true });
  t.after(stopWine);
  return startGame(t, args, { display, host, env, program: ["wine", GAME] });
}

/** With no window manager, a click gives the focus. Wine leaves room above the window for a title bar. */
function focus(display, window) {
  display.xdotool("mousemove", "--window", window, "200", "4", "click", "1");
}

async function press(display, ...keys) {
  for (const key of keys) {
    display.xdotool("key", key);
    await sleep(700);
  }
}

before(() => {
  output("wineboot", "--init");
  const library = join(DRIVE, "windows/system32/bcryptprimitives.dll");
  if (!existsSync(library)) output("x86_64-w64-mingw32-gcc", "-shared", "-o", library, "tests/wine/bcryptprimitives.c");
});
after(stopWine);

test("the pins hold, and the archive's game works out the same races as Linux's", () => {
  assert.match(output("wine", process.env.POWDERLINE_WINDOWS_SUITE, "the_pins_hold"), /ok\. 1 passed/);
  const sims = ["--seed=3", "--ground=open --seed=4", "--derby --seed=5"].map((ground) => `sim ${ground} --riders=hard,random`);
  for (const line of [...sims, "verify tests/samples/gold-5.powder"]) {
    const args = `${line} --json`.split(" ");
    assert.deepEqual(JSON.parse(output("wine", GAME, ...args)), JSON.parse(output(process.env.POWDERLINE_GAME, ...args)));
  }
});

test("it asks for no console, and still prints in a terminal and fails through a pipe", async (t) => {
  const file = readFileSync(GAME);
  assert.equal(file.readUInt16LE(file.readUInt32LE(PE.headerOffsetAt) + PE.subsystemAt), PE.windowed);
  const inTerminal = `wine cmd /c 'Z:${GAME.replaceAll("/", "\\")}' --version`;
  await start(t, ["script", "--quiet", "--command", inTerminal, "/dev/null"]).printed(/powderline.*\d\.\d/);
  const { status, stdout, stderr } = spawnSync("wine", [GAME, "verify", "tests"], { encoding: "utf8" });
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /error: could not read tests: it is a folder/);
});

test("in a window and on real keys, it races a Linux build to one hash", async (t) => {
  const display = await startDisplay(t);
  const link = `${(await startServer(t)).link}?room=wine`;
  const linux = startGame(t, ["join", link, ...RACE, "--ground=open", "--seed=5"]);
  await linux.printed(/In room/);
  const windows = startWindows(t, ["join", link, "--json", "--name=Windows", ...SMALL], { display });
  const window = await display.window();
  await linux.printed(/Windows is here/);
  focus(display, window);
  await sleep(2000);
  await press(display, "Return");
  display.xdotool("keydown", "w");
  // Wine lacks a socket option that WebRTC's library needs.
  const results = [await windows.result(), await linux.result()];
  assertAgreed(results, "relay");
  t.diagnostic(JSON.stringify(results[0]));
});

test("a dropped course opens, and a dropped folder does no harm", async (t) => {
  const display = await startDisplay(t);
  const game = startWindows(t, SMALL, { display });
  await display.window();
  await assertTakesDrops(t, display, game, STORED);
});

test("it rides alone with the input method shut, and leaving full screen restores the window", async (t) => {
  const display = await startDisplay(t, "480x300");
  const ride = ["ride", "--bots=0", "--length=100", "--autopilot", ...SMALL];
  const game = startWindows(t, ride, { display, env: { WINEDEBUG: "-all,trace+imm" } });
  const window = await display.window();
  const geometry = () => String(display.xdotool("getwindowgeometry", window)).replace(/\s+/g, " ");
  focus(display, window);
  // A null context with no flag takes the window's own away.
  await game.printed(/ImmAssociateContextEx \(\w+, 0+, 0(x0)?\)/);
  const windowed = geometry();

  await press(display, "Escape", "Up", "Up", "Return", "Down", "Down", "Down", "Down", "Return");
  await until("full screen", () => / 0,0 .* 480x300/.test(geometry()), { explain: geometry });
  await press(display, "Return");
  await until(windowed, () => geometry() === windowed, { explain: geometry });
  await press(display, "Escape", "Escape");
  const hasReplay = () => readdirSync(STORED).some((name) => name.startsWith("recent"));
  await until("the run's replay", hasReplay, { limit: 100_000 });
  assert.doesNotMatch(game.err, /ImmAssociateContextEx \(\w+, 0+, 0x10\)/);
});

test("it opens its own server to the internet, serves the page, races, and closes the port", async (t) => {
  const home = await addHome(t);
  await home.startDaemon("upnp");
  const windows = startWindows(t, ["host", "--internet", ...RACE], { host: await home.addComputer() });
  const [link] = await windows.printed(/http\S+/, 60_000);
  assert.equal(new URL(link).hostname, home.address);
  assert.match(await (await fetch(link)).text(), /<canvas/);
  const linux = startRival(t, link, { host: await addHost(t) });
  assertAgreed([await windows.result(), await linux.result()], "relay");
  await until("the port to close", () => home.mappings().length === 0);
});
