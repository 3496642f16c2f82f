// Dragging a file onto a window with the real mouse, from another program's.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch, start } from "./programs.js";
import { sleep, until } from "./waiting.js";

const SOURCE = fileURLToPath(new URL("drag.tcl", import.meta.url));
/** The source must hear that the window takes the file before the button is let go, and the game is slow here. */
const PAUSE_MS = 400;

/** `from` is a free place on the screen, and `to` is in the window. */
async function dragFile(t, display, path, from, to) {
  const source = start(t, ["wish", SOURCE, ...from, path].map(String), { DISPLAY: display.name, LANG: "C.UTF-8" });
  await source.printed(/ready/);
  const near = ([x, y], pixels) => ["mousemove", x + pixels, y + pixels];
  const steps = [near(from, 5), ["mousedown", 1], near(from, 20), near(from, 30), near(to, 0), near(to, 5), near(to, 9)];
  for (const step of [...steps, ["mouseup", 1]]) {
    display.xdotool(...step.map(String));
    await sleep(PAUSE_MS);
  }
  await source.printed(/dropped/);
  await source.kill();
}

/**
 * Drops a folder on the game's window and then a course, which must be kept in the game's folder, `stored`. The window
 * is at most 400 by 300, in the corner of the screen.
 */
export async function assertTakesDrops(t, display, game, stored) {
  const folder = join(scratch(t), "Zoë's courses");
  const course = join(folder, "a course.json");
  mkdirSync(folder);
  writeFileSync(course, JSON.stringify({ name: "Dropped", sections: [{ length: 200 }] }));
  for (const path of [folder, course]) await dragFile(t, display, path, [500, 100], [100, 100]);
  const isKept = () => existsSync(stored) && readdirSync(stored).some((name) => name.startsWith("course"));
  await until("the course to be kept", isKept, { explain: () => game.err });
  assert.equal(game.code, undefined, game.err);
}
