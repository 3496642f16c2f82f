// Keys, the mouse, touch and gamepads, as a browser gives them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TINY, ownRider, startChromium } from "./support/player.js";
import { startDisplay, startServer } from "./support/programs.js";
import { sleep } from "./support/waiting.js";

/** Waits for the rider's steering to be `steps`, from -7 to 7. */
const steers = (player, steps) => player.until(`steering of ${steps}`, (status) => ownRider(status).steer === steps);

test("a race is started, ridden and finished by touch alone, at phone size", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: PHONE });
  const { touchscreen } = player.page;
  await player.open(server.link, { ground: "open", seed: 3, length: 250 });
  await player.tap("Ride");
  await player.until("the start", (status) => status.tick > 220);
  await player.tap("Pause");
  await player.tap("Resume");
  await player.button("Boost");

  let thumb = await touchscreen.touchStart(120, 600);
  await thumb.move(172, 600);
  await player.until("the stick to steer", (status) => ownRider(status).steer === 7);
  // A rider who has just fallen, or stopped across the hill, may not take the first.
  const jump = async () => {
    const finger = await touchscreen.touchStart(300, 500);
    await sleep(200);
    await finger.end();
    return player
      .until("a jump", (status) => ownRider(status).airborne && ownRider(status).steer === 7, 1500)
      .catch(() => false);
  };
  assert.ok((await jump()) || (await jump()) || (await jump()), "a jump under a held stick");
  await player.page._client().send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await player.until("a cancelled touch to let go", (status) => ownRider(status).steer === 0);
  thumb = await touchscreen.touchStart(120, 600);
  await player.screenshot("phone-race");
  const { riders } = await player.ride((side) => (side === undefined ? thumb.end() : thumb.move(120 + 40 * side, 560)));
  assert.ok(riders[0].finish_ms > 0);
  await player.screenshot("phone-results");
  await player.tap("Rematch");
  await player.onScreen("race");
  assert.deepEqual(player.errors, []);
});

/** No browser can be given a virtual pad, so this one stands in at the Gamepad API. */
async function addGamepad(player) {
  await player.page.evaluateOnNewDocument(() => (navigator.getGamepads = () => [window.pad ?? null]));
  const setInPage = (stick, pressed) => {
    const button = (_, index) => ({ pressed: index === pressed, touched: false, value: Number(index === pressed) });
    const state = { axes: [stick, 0, 0, 0], buttons: Array.from({ length: 17 }, button) };
    window.pad = Object.assign(window.pad ?? { id: "pad", index: 0, connected: true, mapping: "standard" }, state);
  };
  return {
    async set({ stick = 0, pressed = -1 }) {
      await player.page.evaluate(setInPage, stick, pressed);
      await player.frames();
    },
    /** Chromium stops listing the pad, and leaves the old object saying that it is connected. */
    unplug: () => player.page.evaluate(() => (window.pad = undefined)),
  };
}

test("a gamepad that is plugged in later works the menu, steers, and lets go when it is unplugged", async (t) => {
  const SOUTH = 0;
  const START = 9;
  const server = await startServer(t);
  const player = await startChromium(t);
  const pad = await addGamepad(player);
  await player.open(server.link);
  await pad.set({});
  await pad.set({ pressed: SOUTH });
  await player.onScreen("race");
  await pad.set({ stick: -0.6 });
  await player.until("part of full steering", (status) => ownRider(status).steer < -2 && ownRider(status).steer > -7);
  await pad.set({ stick: -1 });
  await steers(player, -7);
  await pad.unplug();
  await steers(player, 0);
  await pad.set({});
  await pad.set({ pressed: START });
  await player.button("Resume");
});

test("a pad that the browser does not map is named, is mapped by its own presses, and then rides", async (t) => {
  const HAT = { rest: 9 / 7, left: 5 / 7, right: -3 / 7 };
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: { width: 640, height: 360 } });
  await player.page.evaluateOnNewDocument(() => (navigator.getGamepads = () => [window.pad ?? null]));
  const setInPage = (hat, trigger, pressed) => {
    const button = (_, index) => ({ pressed: index === pressed, value: Number(index === pressed) });
    const state = { axes: [0, 0, trigger, hat], buttons: Array.from({ length: 10 }, button) };
    window.pad = { id: "USB Joystick (Vendor: 0079 Product: 0006)", index: 0, connected: true, mapping: "", ...state };
  };
  const set = async ({ hat = HAT.rest, trigger = -1, pressed = -1 }) => {
    await player.page.evaluate(setInPage, hat, trigger, pressed);
    await player.frames();
  };
  const tap = async (...states) => {
    for (const state of states.flatMap((state) => [state, {}])) await set(state);
  };
  await player.open(server.link);
  await tap({ pressed: 2 });
  await player.reads(/Carve left Press or push/);
  await tap({ hat: HAT.left }, { hat: HAT.right }, { trigger: 1 }, { pressed: 6 }, { pressed: 2 });
  await player.page.keyboard.press("Escape");
  await player.reads(/Carve left D-pad left Carve right D-pad right Tuck Axis 3\+ Brake Button 7 Jump Button 3/);
  await player.reads(/“USB Joystick” is an unknown pad/);
  await player.screenshot("unknown-pad");

  await player.open(server.link, { seed: 3 });
  await tap({ pressed: 2 });
  await player.onScreen("race");
  await set({ hat: HAT.right });
  await steers(player, 7);
});

test("a key that is held across a blur is let go, and a shortcut steers nothing", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t);
  const { keyboard } = player.page;
  await player.startSolo(server.link);
  await keyboard.down("KeyA");
  await player.until("the key to steer", (status) => ownRider(status).steer === -7);
  await (
    await player.hide()
  )();
  await player.click("Resume");
  const { tick } = await player.until("the key to be let go", (status) => ownRider(status).steer === 0);
  await keyboard.down("Alt");
  await keyboard.down("KeyD");
  assert.equal(ownRider(await player.until("some ticks", (status) => status.tick > tick + 40)).steer, 0);
});

test("a key is let go after a right-click, and when its release goes to another element", async (t) => {
  const server = await startServer(t);
  // Only a real window has the menu that takes the release.
  const display = await startDisplay(t, "500x400");
  const player = await startChromium(t, { display, viewport: TINY, flags: ["--window-position=0,0"] });
  await player.startSolo(server.link);
  display.xdotool("mousemove", "100", "250", "click", "1", "keydown", "d");
  await steers(player, 7);
  display.xdotool("click", "3", "sleep", "1", "keyup", "d");
  await steers(player, 0);

  display.xdotool("keydown", "a");
  await steers(player, -7);
  await player.page.evaluate(() => document.querySelector("canvas").blur());
  display.xdotool("keyup", "a");
  await steers(player, 0);
});

test("a name in any script is typed or pasted as text, and is kept across a reload", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: { width: 800, height: 450 } });
  const typed = "<b>雪 Сн wasd/'";
  const pasted = "é";
  await player.open(server.link, { room: "names" });
  await player.click("Name");
  for (let letter = 0; letter < 20; letter++) await player.page.keyboard.press("Backspace");
  // Puppeteer knows only an American keyboard, and would insert the other characters with no key events.
  const input = await player.page.createCDPSession();
  for (const key of typed) {
    const code = { "/": "Slash", "'": "Quote", " ": "Space" }[key] ?? "KeyQ";
    await input.send("Input.dispatchKeyEvent", { type: "keyDown", code, key, text: key });
    await input.send("Input.dispatchKeyEvent", { type: "keyUp", code, key });
  }
  const edit = (command) => player.page.keyboard.press("F13", { commands: [command] });
  await player.page.keyboard.sendCharacter(pasted);
  await edit("MoveLeftAndModifySelection");
  await edit("Copy");
  await edit("MoveToEndOfLine");
  await edit("Paste");
  await player.page.keyboard.press("Enter");
  await player.until("the name", (status) => status.names[0] === typed + pasted + pasted);
  await player.page.reload();
  await player.until("the name again", (status) => status.names?.[0] === typed + pasted + pasted);
  await player.screenshot("names");
});

test("on a phone a name is typed into a real field, which has the focus before the tap is over", async (t) => {
  const server = await startServer(t);
  const player = await startChromium(t, { viewport: PHONE });
  await player.open(server.link, { room: "field" });
  // An iPhone raises its keyboard only for a field that is focused during the gesture.
  await player.page.evaluate(() => addEventListener("click", () => (window.focused = document.activeElement.tagName)));
  await player.tap("Name");
  assert.equal(await player.page.evaluate(() => window.focused), "INPUT");
  await player.page.keyboard.sendCharacter("Åsa");
  await player.screenshot("phone-field");
  // This is all that a page hears when the keyboard is put away.
  await player.page.evaluate(() => document.activeElement.blur());
  await player.until("the name", (status) => status.names?.[0] === "Åsa");
  assert.deepEqual(player.errors, []);
});
