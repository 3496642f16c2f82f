// What a browser stores, and the files and links that go in and out of it.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { scratch, startGame } from "./programs.js";
import { until } from "./waiting.js";

export const SAMPLES = join(import.meta.dirname, "../../samples");

export const stored = (player) => player.page.evaluate(() => ({ ...localStorage }));

/** The names of what is stored that begin with `kind`. */
export async function storedNames(player, kind) {
  return Object.keys(await stored(player)).filter((name) => name.startsWith(`powderline/${kind}`));
}

/** Presses a button that saves a file, and gives its path. */
export async function download(t, player, button) {
  const downloadPath = scratch(t);
  await player.page._client().send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
  await player.click(button);
  const name = await until("the download", () =>
    readdirSync(downloadPath).find((name) => /\.(powder|json|png)$/.test(name)),
  );
  await until("the file", () => existsSync(join(downloadPath, name)));
  return join(downloadPath, name);
}

/** Presses a button that asks for a file, and picks one. */
export async function pick(player, button, path) {
  const [chooser] = await Promise.all([player.page.waitForFileChooser(), player.click(button)]);
  await chooser.accept([path]);
}

/** Drags a file onto the page. */
export async function drop(player, path) {
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await player.page._client().send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
}

/** Presses a button that copies something, and gives what it copied. */
export async function copied(player, button) {
  await player.page.evaluate(() => {
    window.copied = undefined;
    addEventListener("copy", () => (window.copied = document.activeElement.value), { capture: true, once: true });
  });
  await player.click(button);
  return until("the copy", () => player.page.evaluate(() => window.copied));
}

/** What the desktop's `verify` makes of a file or a link. */
export const verify = (t, replay) => startGame(t, ["verify", replay, "--json"]).result();
