// The real elements over the canvas: screen readers, text fields, zoom and scrolling.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { TINY, assertAgreed, startChromium } from "./support/player.js";
import { startServer } from "./support/programs.js";
import { assertAccessible, byRole, hears, press, tree } from "./support/roles.js";
import { LONG, until } from "./support/waiting.js";

const LAPTOP = { width: 1136, height: 640, hasTouch: true };
/** What a page sees of the same window when the browser's zoom is doubled. */
const ZOOMED = { ...LAPTOP, width: 568, height: 320, deviceScaleFactor: 2 };

const focusedName = async (player) => (await tree(player)).findLast((node) => node.focused)?.name;

/** Types as an input method does: through each of `steps`, and an Enter that only accepts the last. */
async function compose(player, steps) {
  const input = await player.page.createCDPSession();
  for (const text of steps) {
    await input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await player.frames();
  }
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await input.send("Input.insertText", { text: steps.at(-1) });
}

test("two friends go from the title to a result by roles and names alone, with composed and Arabic names", async (t) => {
  const server = await startServer(t);
  const options = { viewport: LONG ? { width: 640, height: 360 } : TINY };
  const players = await Promise.all([startChromium(t, options), startChromium(t, options)]);
  const [yuki, layla] = players;
  for (const player of players) await player.open(server.link, { seed: 5, length: 100, autopilot: 1 });
  await assertAccessible(yuki, "the title");
  assert.equal(await focusedName(yuki), "Ride");

  await press(yuki, "Invite a friend");
  const findCode = async () => (await tree(yuki)).map(({ name }) => name.match(/^Room code (.*?),/)).find(Boolean);
  const [, code] = await until("the code to be read out", findCode);
  await press(yuki, "Name");
  await byRole(yuki, "textbox", "Name");
  await compose(yuki, ["y", "ゆ", "ゆk", "ゆき", "雪"]);
  await compose(yuki, ["k", "こ", "子"]);
  await assertAccessible(yuki, "a lobby with a field");
  await yuki.page.keyboard.press("Enter");

  await press(layla, "Join a room");
  await byRole(layla, "textbox", "Invite");
  await layla.page.keyboard.type(`${code}\n`);
  await byRole(layla, "button", "Ready");
  await press(layla, "Name");
  await layla.page.keyboard.type("ليلى\n");
  await byRole(yuki, "button", "ليلى");
  await until("her friend's name", async () => (await tree(layla)).some(({ name }) => name.startsWith("雪子, Host")));
  await Promise.all([yuki.screenshot("names-at-yukis"), layla.screenshot("names-at-laylas")]);

  await press(yuki, "Ready");
  await hears(yuki, /Waiting for .?ليلى/);
  await press(layla, "Ready");
  await byRole(yuki, "button", "Pause");
  await assertAccessible(yuki, "a race");
  await yuki.page.evaluate(() => {
    window.changes = [];
    const note = () => window.changes.push(window.powderline.status());
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(note).observe(document.body, everything);
  });

  assertAgreed(await Promise.all(players.map((player) => player.result())));
  await hears(yuki, /^[12], .?雪子.?, \d:\d\d\.\d\d/);
  await byRole(yuki, "button", "Rematch");
  await assertAccessible(yuki, "the results");
  const changes = await yuki.page.evaluate(() => window.changes);
  // A passing message comes and goes, at most.
  const whileRacing = changes.filter((status) => status.screen === "race");
  assert.ok(changes.length > 0 && whileRacing.length <= 2, `the page changed ${whileRacing.length} times in the race`);
  assert.deepEqual([...yuki.errors, ...layla.errors], []);
});

test("the browser's focus is the game's, zoom enlarges a menu, and that follows the focus, the wheel and a finger", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: LAPTOP });
  const { keyboard, mouse, touchscreen } = player.page;
  const heightOf = async (label) => (await player.button(label))[1];
  await player.open(server.link);
  await keyboard.press("Tab");
  assert.match(await focusedName(player), /^Tour: /);
  await (await (await byRole(player, "button", "Modes")).elementHandle()).focus();
  await keyboard.press("Enter");
  await byRole(player, "button", "Ground");
  await assertAccessible(player, "the modes");
  await keyboard.press("Escape");

  const pixelsHigh = () => player.page.$eval("::-p-aria(Ride)", (node) => node.offsetHeight * devicePixelRatio);
  const unzoomed = await pixelsHigh();
  await player.page.setViewport(ZOOMED);
  await until("a menu longer than the window", async () => (await heightOf("Settings")) > ZOOMED.height);
  await player.frames();
  assert.ok((await pixelsHigh()) > 1.8 * unzoomed);
  assert.ok((await heightOf("Settings")) > ZOOMED.height);
  await player.screenshot("scrolling-top");
  const [x, y] = await player.button("Ride");
  const finger = await touchscreen.touchStart(x, y);
  for (const rise of [20, 60]) await finger.move(x, y - rise).then(() => player.frames());
  await finger.end();
  await player.frames();
  assert.ok(Math.abs((await heightOf("Ride")) - (y - 60)) < 1, "it follows the finger, which presses nothing");

  await mouse.move(x, y);
  await mouse.wheel({ deltaY: -500 });
  await until("the wheel", async () => (await heightOf("Ride")) === y);
  await until("the focus", () => keyboard.press("Tab").then(async () => (await focusedName(player)) === "Settings"));
  assert.ok((await heightOf("Settings")) < ZOOMED.height);
  await player.screenshot("scrolling-bottom");
  await keyboard.press("Space");
  await hears(player, /^Settings$/);
  await press(player, "Units");
  await byRole(player, "button", "Units: mph");
  assert.deepEqual(player.errors, []);
});

test("axe-core finds nothing serious on any screen", { skip: !LONG && "it is part of the sweep" }, async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: { width: 1280, height: 720 } });
  await player.open(server.link);
  // The studio reaches every screen in the real app, and the page is given each one's elements as the game gives them.
  await player.page.evaluate(() => (window.animation = () => {}));
  const lines = execFileSync(process.env.POWDERLINE_STUDIO, ["elements"], { encoding: "utf8" }).trim().split("\n");
  for (const { screen, elements } of lines.map((line) => JSON.parse(line))) {
    const show = (elements) => {
      for (const element of elements) window.powderlinePage.addElement(...element);
      window.powderlinePage.showElements();
      return document.querySelectorAll("#elements > *").length;
    };
    assert.ok((await player.page.evaluate(show, elements)) > 0, screen);
    await assertAccessible(player, screen);
  }
  t.diagnostic(`${lines.length} screens`);
});
