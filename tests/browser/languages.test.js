// Names in other scripts, and keyboards of other layouts, in both browsers and on the desktop.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ownRider, startChromium, startFirefox } from "./support/player.js";
import { scratch, startDisplay, startGame, startServer } from "./support/programs.js";
import { inSweep, until } from "./support/waiting.js";

const ARABIC = "محمد 99";
const HEBREW = "דנה Dana";
/** X11's codes for the keys that an American keyboard has as A and Slash. */
const KEY = { a: "38", slash: "61" };

const isolated = (name) => `\u2068${name}\u2069`;
const onDisplay = (display, program, args, options = {}) =>
  execFileSync(program, args, { env: { ...process.env, DISPLAY: display.name }, encoding: "utf8", ...options });

async function frenchDisplay(t, size) {
  const display = await startDisplay(t, size);
  onDisplay(display, "setxkbmap", ["fr"]);
  return display;
}

/** The widths of the stretches of ink, from left to right, that the page gives the game for a text. */
function inkWidths(player, text, isRightToLeft) {
  const measure = (text, isRightToLeft) => {
    const [, , width, , ...coverage] = window.powderlinePage.drawText(text, 40, isRightToLeft);
    const inked = Array(width).fill(" ");
    coverage.forEach((alpha, index) => alpha > 127 && (inked[index % width] = "#"));
    return inked.join("").match(/#+/g).map((stretch) => stretch.length);
  };
  return player.page.evaluate(measure, text, isRightToLeft);
}

async function assertShapes(player) {
  const [joined, ...loose] = await inkWidths(player, "محمد", true);
  assert.deepEqual(loose, [], "Arabic letters are joined");
  const withDigits = await inkWidths(player, ARABIC, true);
  assert.ok(withDigits.length > 1 && Math.abs(withDigits.at(-1) - joined) <= 2, `the digits are left: ${withDigits}`);
}

/** Opens the list of keys, and waits for the controls to read so. */
async function readsControls(player, pattern) {
  await player.click("Controls");
  await player.reads(pattern);
  await player.click("Done");
}

test("Chromium and Firefox name a French keyboard's keys, and draw the other's right-to-left name", inSweep, async (t) => {
  const server = await startServer(t);
  const viewport = { width: 640, height: 360 };
  const displays = [await frenchDisplay(t, "700x560"), await frenchDisplay(t, "1280x900")];
  const chromium = await startChromium(t, { display: displays[0], viewport, flags: ["--window-position=0,0"] });
  const firefox = await startFirefox(t, { display: displays[1], viewport });
  // Chromium lists the layout, but only to a secure page. Firefox never does, so one press must tell.
  await chromium.open(`http://localhost:${server.port}/`);
  await readsControls(chromium, /Q \/ Left.*Z \/ Up.*Shift \/ A/);
  await firefox.open(server.link);
  displays[1].xdotool("key", KEY.a);
  await readsControls(firefox, /Q \/ Left.*Z \/ Up.*Shift \/ A/);

  for (const label of ["Settings", "Keys", "Carve right"]) await chromium.click(label);
  displays[0].xdotool("key", KEY.slash);
  await chromium.reads(/Carve right ! \/ Right/);
  await chromium.startSolo(`http://localhost:${server.port}/`);
  displays[0].xdotool("keydown", "q");
  await chromium.until("Q to carve left", (status) => ownRider(status).steer === -7);
  displays[0].xdotool("keyup", "q");

  for (const [player, name] of [
    [chromium, HEBREW],
    [firefox, ARABIC],
  ]) {
    await player.open(server.link, { room: "scripts" });
    await player.click("Name");
    await player.page.evaluate((text) => document.execCommand("insertText", false, text), name);
    await player.page.keyboard.press("Enter");
    await assertShapes(player);
  }
  await firefox.until("the Hebrew name", (status) => status.text.includes(isolated(HEBREW)));
  await firefox.among(2);
  await firefox.click("Ready");
  await chromium.reads(new RegExp(`${isolated(ARABIC)} is ready`));
  await chromium.screenshot("scripts-chromium");
  await firefox.screenshot("scripts-firefox");
  assert.deepEqual([...chromium.errors, ...firefox.errors], []);
});

test("a desktop with a French keyboard types with AltGr, selects, and cuts and pastes an Arabic name", async (t) => {
  const server = await startServer(t);
  const display = await frenchDisplay(t, "320x200");
  const settings = scratch(t);
  const friend = await startChromium(t);
  await friend.open(server.link, { room: "paste" });
  startGame(t, ["join", `${server.link}?room=paste`, "--size=320x200", "--quality=low"], { display, settings });
  await friend.among(2);
  const file = join(settings, "powderline/settings.json");
  const labels = () => existsSync(file) && JSON.parse(readFileSync(file, "utf8")).key_labels;
  assert.match(await until("the layout", labels), /azerty/);

  const pasted = () => {
    try {
      return onDisplay(display, "xclip", ["-out", "-selection", "clipboard"], { stdio: "pipe" });
    } catch {
      return undefined;
    }
  };
  // One who is new to rooms has only to start typing their name.
  display.xdotool("key", "a");
  await until("the field to open", () => display.xdotool("key", "ctrl+a", "ctrl+c") && pasted() === "a");
  display.xdotool("key", "End", "z", "eacute", "at", "shift+Left", "shift+Left", "ctrl+x");
  await until("the cut", () => pasted() === "é@", { explain: pasted });
  onDisplay(display, "xclip", ["-selection", "clipboard"], { input: ARABIC, stdio: ["pipe", "ignore", "ignore"] });
  await until("the clipboard to change hands", () => pasted() === ARABIC);
  display.xdotool("key", "ctrl+a", "ctrl+v", "Return");
  await friend.until("the Arabic name", (status) => status.text.includes(isolated(ARABIC)));
});
