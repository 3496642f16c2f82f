// What is typed into the menus, and what is kept from them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stored } from "./support/storage.js";
import { startChromium } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { until } from "./support/waiting.js";

const SETTINGS = "powderline/settings.json";

test("a typed link is taken by Join, and dropped by Back", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.open(server.link);
  for (const [text, button] of [["abc", "Back"], ["a.b", "Back"], [`${server.link}?room=typed`, "Join"]]) {
    await player.click("Join a room");
    await player.button("Back");
    await player.page.keyboard.type(text, { delay: 20 });
    await player.click(button);
  }
  const { invite } = await player.onScreen("lobby");
  assert.match(invite, /room=typed$/i);
});

test("a first name is kept, a link's length is not, and settings that went bad are copied before a save", async (t) => {
  const [server, player] = [await startServer(t), await startChromium(t)];
  await player.open(server.link, { length: 100 });
  const first = JSON.parse((await stored(player))[SETTINGS]);
  await player.click("Modes");
  await player.click("Another mountain");
  await player.click("Back");
  await player.button("Modes");

  await player.page.evaluate((key) => localStorage.setItem(key, "{ damaged"), SETTINGS);
  await player.page.keyboard.press("m");
  await until("the save", async () => (await stored(player))[SETTINGS] !== "{ damaged");
  const after = await stored(player);
  assert.deepEqual(JSON.parse(after[SETTINGS]), { ...first, muted: true });
  assert.ok(Object.values(after).includes("{ damaged"));
});
