// Mends what gl.js gets wrong about keys, the mouse and touches. Above all, whatever goes down must come up again.

import { actOnPress, controls, giveFocus, isField, removeElements } from "./elements.js";
import { endField } from "./game.js";
import { canvas } from "./miniquad.js";
import { LEFT_BUTTON, TOUCH } from "./pointer.js";

/** miniquad's numbers for the keys that gl.js mistakes or does not know. */
const KEY_NUMBERS = new Map([
  ["Slash", 47],
  ["Quote", 39],
  ["MetaLeft", 343],
  ["MetaRight", 347],
]);
/** gl.js types / and ' for these, whatever Shift and the layout make of them. */
const MISTYPED_KEYS = ["Slash", "Quote"];
const UNKNOWN_KEY = 0;
/** miniquad's bits for the modifiers. */
const MODIFIER_BITS = { shiftKey: 1, ctrlKey: 2, altKey: 4, metaKey: 8 };
/** `keyCode` while an input method has the key. In Safari, nothing else marks the Enter that ends a composition. */
const COMPOSING_KEY_CODE = 229;
/** The pixels in each of `WheelEvent.deltaMode`'s units: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 20, 400];
/** `MouseEvent.button`. */
const RIGHT_BUTTON = 2;
const MAX_PASTED_CHARACTERS = 10_000;

/**
 * The numbers of the keys that the game has been told are down.
 * @type {Set<number>}
 */
const keysDown = new Set();
/**
 * The same for touches.
 * @type {Set<number>}
 */
const touchesDown = new Set();
const listening = new AbortController();
/** Whether the last key was Tab. Only then does Space press a control, since it is also held for a jump. */
let hasTabbed = false;

/** @param {KeyboardEvent} event */
const keyNumber = (event) => KEY_NUMBERS.get(event.code) ?? window.into_sapp_keycode(event.code) ?? UNKNOWN_KEY;

/** @param {KeyboardEvent} event */
function modifierBits(event) {
  const held = Object.entries(MODIFIER_BITS).filter(([name]) => Reflect.get(event, name));
  return held.reduce((bits, [, bit]) => bits | bit, 0);
}

/** @param {string} text */
function type(text) {
  for (const character of text) window.wasm_exports.key_press(character.codePointAt(0) ?? 0);
}

/**
 * A field keeps every key but those that end the typing. Says whether it has dealt with this one.
 * @param {KeyboardEvent} event
 */
function typeInField(event) {
  if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return true;
  if (event.key === "Enter") {
    event.preventDefault();
    if (!event.repeat) endField(true);
  } else if (event.key === "Tab") {
    giveFocus(/** @type {HTMLElement} */ (event.target));
    endField(false);
  }
  return event.key !== "Tab" && event.key !== "Escape";
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  event.stopPropagation();
  const target = /** @type {HTMLElement} */ (event.target);
  if (isField(target) && typeInField(event)) return;
  const menu = controls();
  const pressesControl = hasTabbed && event.code === "Space" && target instanceof HTMLButtonElement;
  hasTabbed = event.key === "Tab";
  // Tab leaves the page after its last control, and Space is left to press as it does anywhere.
  if (pressesControl || (hasTabbed && !event.shiftKey && target === menu[menu.length - 1])) return;

  giveKey(event);
  // The game presses the control that has its focus, and the browser must not press it too.
  if (event.key === "Enter") event.preventDefault();
  if (menu.length) actOnPress();
}

/** @param {KeyboardEvent} event */
function giveKey(event) {
  keysDown.add(keyNumber(event));
  // gl.js would swallow F5, and knows nothing of Command.
  const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
  const isMistyped = MISTYPED_KEYS.includes(event.code);
  if (!isForBrowser && !isMistyped) return canvas.onkeydown?.(event);

  window.wasm_exports.key_down(keyNumber(event), modifierBits(event), event.repeat);
  if (isForBrowser) return;
  // Both are Quick Find in Firefox.
  event.preventDefault();
  if ([...event.key].length === 1) type(event.key);
}

/** @param {KeyboardEvent} event */
function onKeyPress(event) {
  if (event.target !== canvas && !isField(event.target)) canvas.onkeypress?.(event);
}

/**
 * gl.js hears only of the releases that come while the canvas has the focus.
 * @param {KeyboardEvent} event
 */
function onKeyUp(event) {
  event.stopPropagation();
  keysDown.delete(keyNumber(event));
  window.wasm_exports.key_up(keyNumber(event), modifierBits(event));
}

function releaseKeys() {
  for (const key of keysDown) window.wasm_exports.key_up(key, 0);
  keysDown.clear();
}

/** @param {number[]} stillDown */
function cancelTouchesBut(stillDown) {
  for (const id of touchesDown) {
    if (!stillDown.includes(id)) window.wasm_exports.touch(TOUCH.cancelled, id, 0, 0);
  }
  touchesDown.clear();
}

/** @param {TouchEvent} event */
function onTouch(event) {
  // gl.js cancels every touch, and Chromium logs an error for each that cannot be cancelled.
  if (!event.cancelable) event.preventDefault = () => {};
  // A touch that the browser no longer lists has ended with no event, as when a system gesture takes it.
  cancelTouchesBut([...event.touches, ...event.changedTouches].map((touch) => touch.identifier));
  for (const touch of event.touches) touchesDown.add(touch.identifier);
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  // With Shift, Firefox shows its menu whatever the page says, and the menu takes the keys' releases.
  if (event.button === RIGHT_BUTTON && event.shiftKey) releaseKeys();
}

/**
 * gl.js misses a release outside the window.
 * @param {MouseEvent} event
 */
function onMouseUp(event) {
  if (event.button === LEFT_BUTTON && event.target !== canvas) window.wasm_exports.mouse_up(0, 0, LEFT_BUTTON);
}

/**
 * gl.js takes lines for pixels, and cancels the wheel even when Control makes it the browser's zoom.
 * @param {WheelEvent} event
 */
function onWheel(event) {
  event.stopPropagation();
  if (!event.ctrlKey) window.wasm_exports.mouse_wheel(0, Math.round(-event.deltaY * WHEEL_UNITS[event.deltaMode]));
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  // gl.js would keep the text until the game asked for it, which on a Mac the game would not know to do.
  event.stopImmediatePropagation();
  if (isField(event.target)) return;
  type((event.clipboardData?.getData("text") ?? "").slice(0, MAX_PASTED_CHARACTERS));
}

/** Begins to pass the page's events to the game. These listeners run before gl.js's own. */
export function startInput() {
  const options = { capture: true, signal: listening.signal };
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keypress", onKeyPress, options);
  addEventListener("keyup", onKeyUp, options);
  addEventListener("mousedown", onMouseDown, options);
  addEventListener("mouseup", onMouseUp, options);
  addEventListener("wheel", onWheel, options);
  addEventListener("paste", onPaste, options);
  for (const name of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    addEventListener(name, onTouch, options);
  }
  // The browser's menu would take the releases of the keys that are down, and the page would not lose the focus.
  addEventListener("contextmenu", (event) => isField(event.target) || event.preventDefault(), options);
  // A spectator may touch nothing but the canvas, and Safari starts sound only during a gesture.
  canvas.addEventListener("touchend", actOnPress, { once: true, signal: listening.signal });
}

/** Gives the keyboard and the mouse back to the browser for good. */
export function stopInput() {
  listening.abort();
  canvas.inert = true;
  removeElements();
}
