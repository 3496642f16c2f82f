// Lays a real, transparent element over each control and each piece of text that the game draws. They are what a screen
// reader meets, what a phone types into, and what makes a press a gesture. The game says what and where they are, in
// src/app/elements.rs, and only when that changes.

import { actNow, editField, endField, focusTarget } from "./game.js";
import { canvas, pixelRatio } from "./miniquad.js";
import { forwardPointer, pressAt } from "./pointer.js";

/** @type {Record<string, string>} */
const TAGS = { text: "p", heading: "h1", field: "input", slider: "input" };
const FLAGS = { focused: 1, chosen: 2, announced: 4 };
/** Older announcements are removed. By then they have been read. */
const KEPT_ANNOUNCEMENTS = 12;

const layer = /** @type {HTMLElement} */ (document.getElementById("elements"));
const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));

/**
 * The elements that are shown, and those that are to be, each under its role and name.
 * @type {Map<string, HTMLElement>}
 */
let shown = new Map();
/** @type {typeof shown} */
let added = new Map();
/** @type {HTMLElement} */
let focused = canvas;
/** @type {HTMLElement} */
let nextFocused = canvas;
/** Whether the game is acting on a press. A field that opens then has its text selected, to be typed over. */
let isPressing = false;

/** @param {EventTarget | null} node */
export const isField = (node) => node instanceof HTMLElement && node.className === "field";
/** The controls of the menu, in the order of the focus. */
export const controls = () => layer.querySelectorAll(".button, .slider, .field");
/** @param {HTMLElement} node */
export const giveFocus = (node) => node.dataset.target && focusTarget(Number(node.dataset.target));

/** Has the game act on a press now, while the browser still counts it as a gesture. */
export function actOnPress() {
  isPressing = true;
  actNow();
  isPressing = false;
}

/**
 * A press that came with no place, as a screen reader's does. The control may first have to scroll into view.
 * @param {HTMLElement} node
 * @param {number} share of the way across it.
 */
function pressAcross(node, share) {
  giveFocus(node);
  const { left, top, width, height } = node.getBoundingClientRect();
  pressAt(left + width * share, top + height / 2);
}

/** @param {string} role */
function create(role) {
  const node = Object.assign(document.createElement(TAGS[role] ?? "button"), { className: role, dir: "auto" });
  if (role === "back" || role === "race") node.tabIndex = -1;
  node.onfocus = () => node === focused || giveFocus(node);
  if (!(node instanceof HTMLInputElement)) {
    forwardPointer(node);
    node.onclick = (event) => {
      if (event.detail) pressAt(event.clientX, event.clientY);
      else pressAcross(node, 0.5);
      actOnPress();
    };
  } else if (role === "slider") {
    Object.assign(node, { type: "range", dir: "ltr" });
    node.oninput = () => pressAcross(node, node.valueAsNumber / 100);
  } else {
    Object.assign(node, { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "done" });
    node.setAttribute("autocorrect", "off");
    node.oninput = () => editField(node.value);
    // A player who has gone to another window, to copy a code, is still typing.
    node.onblur = () => document.activeElement === node || endField(false);
  }
  return node;
}

/**
 * @param {HTMLElement} node
 * @param {Float32Array} corners in the canvas's pixels.
 */
function place(node, [left, top, right, bottom]) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((pixels) => pixels / pixelRatio());
  // What has scrolled out of view keeps a pixel, or a screen reader would pass over it.
  const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${Math.max(height, 1)}px` };
  Object.assign(node.style, box, { pointerEvents: height < 1 ? "none" : "", fontSize: `${Math.max(height / 2.4, 16)}px` });
}

/** @param {string} text */
function announce(text) {
  log.append(Object.assign(document.createElement("p"), { textContent: text, dir: "auto" }));
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/** The focus is left wherever a screen reader has put it, until the game moves it. */
function moveFocus() {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const isOnSameControl = active.className === "back" && active.dataset.target === nextFocused.dataset.target;
  const hasMoved = nextFocused !== focused;
  focused = nextFocused;
  if ((!hasMoved && active !== document.body) || isOnSameControl) return;
  focused.focus();
  if (isPressing && isField(focused)) /** @type {HTMLInputElement} */ (focused).select();
}

/** The other side is in src/platform/system/browser.rs. The game ignores the events that these two set off. */
export const elements = {
  /** @type {(texts: string, corners: Float32Array, target: number | undefined, flags: number) => void} */
  addElement(texts, corners, target, flags) {
    const [role, name, value, placeholder] = texts.split("\0");
    let key = role + name;
    while (added.has(key)) key += "\0";
    if (flags & FLAGS.announced && !shown.has(key)) announce(name);
    const node = shown.get(key) ?? create(role);
    added.set(key, node);

    const label = value ? `${name}: ${value}` : name;
    if (node instanceof HTMLInputElement) {
      node.setAttribute("aria-label", name);
      node.placeholder = placeholder;
      // Setting it would move the caret, and end what an input method is composing.
      if (node.value !== value) node.value = value;
    } else if (node.textContent !== label) {
      node.textContent = label;
    }
    if (flags & FLAGS.chosen) node.setAttribute("aria-current", "true");
    else node.removeAttribute("aria-current");
    node.dataset.target = String(target ?? "");
    place(node, corners);
    if (role === "field" || (flags & FLAGS.focused && !isField(nextFocused))) nextFocused = node;
  },

  showElements() {
    for (const [key, node] of shown) if (!added.has(key)) node.remove();
    for (const [index, node] of [...added.values()].entries()) {
      if (layer.children[index] !== node) layer.insertBefore(node, layer.children[index] ?? null);
    }
    moveFocus();
    shown = added;
    added = new Map();
    nextFocused = canvas;
  },
};

/** Takes them all away for good. */
export const removeElements = () => layer.remove();
