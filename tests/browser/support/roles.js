// The game as a screen reader meets it: by the browser's own tree of roles and names, with no look at the picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sleep, until } from "./waiting.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** A little more than what the game counts as a double tap. */
const DOUBLE_TAP_MS = 400;

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

/** Every node that a screen reader would stop at, in reading order. */
export const tree = async (player) => flatten(await player.page.accessibility.snapshot());

/** Waits for the node with this role and name. A choice or a field is named "Name: value", and its name is enough. */
export function byRole(player, role, name) {
  let nodes = [];
  const find = async () => {
    nodes = await tree(player);
    return nodes.find((node) => node.role === role && (node.name === name || node.name.startsWith(`${name}: `)));
  };
  const explain = () => nodes.map((node) => `${node.role} "${node.name}"`).join(", ");
  return until(`the ${role} ${name}`, find, { explain });
}

/** Presses buttons in turn as a screen reader does, by a click with no place. */
export async function press(player, ...names) {
  for (const name of names) {
    await sleep(DOUBLE_TAP_MS);
    await player.frames();
    const button = await (await byRole(player, "button", name)).elementHandle();
    await button.evaluate((node) => node.click());
  }
}

/** Waits until something that matches has been put where a screen reader says it, and returns that. */
export function hears(player, pattern) {
  const said = () => player.page.$$eval("[role=log] > *", (lines) => lines.map((line) => line.textContent));
  return until(`${pattern} to be announced`, async () => (await said()).find((line) => pattern.test(line)), {
    explain: said,
  });
}

/** Fails if axe-core finds anything serious or critical on the page as it now is. */
export async function assertAccessible(player, screen) {
  if (!(await player.page.evaluate(() => "axe" in window))) await player.page.evaluate(AXE);
  const { violations } = await player.page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const faults = grave.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
  assert.deepEqual(faults, [], `axe-core on ${screen}: ${faults}`);
}
