// Gives the game the mouse and the touches that land on a real element rather than on its canvas.

import { canvas, pixelRatio } from "./miniquad.js";

/** miniquad's numbers for the phases of a touch. */
export const TOUCH = { began: 10, moved: 11, ended: 12, cancelled: 13 };
/** No real touch has this id. */
const TAP_ID = 2 ** 31 - 1;
/** `MouseEvent.button`. miniquad has the same number for it. */
export const LEFT_BUTTON = 0;

let isByTouch = matchMedia("(pointer: coarse)").matches;
addEventListener("pointerdown", (event) => (isByTouch = event.pointerType !== "mouse"), { capture: true });

/**
 * A whole click or tap, by whichever of the two the player last used.
 * @param {number} clientX
 * @param {number} clientY
 */
export function pressAt(clientX, clientY) {
  const [x, y] = [clientX * pixelRatio(), clientY * pixelRatio()];
  const game = window.wasm_exports;
  if (isByTouch) {
    game.touch(TOUCH.began, TAP_ID, x, y);
    game.touch(TOUCH.ended, TAP_ID, x, y);
  } else {
    game.mouse_down(x, y, LEFT_BUTTON);
    game.mouse_up(x, y, LEFT_BUTTON);
  }
}

/**
 * Lets the game light `node` under the mouse, and scroll under a finger that lands on it. That finger's end is given as
 * a cancel, since the browser sends a click if it was a tap.
 * @param {HTMLElement} node
 */
export function forwardPointer(node) {
  node.onmousemove = (event) => canvas.onmousemove?.(event);
  // Only keys move the focus, so that after any click Enter still presses the primary button.
  node.onmousedown = (event) => event.preventDefault();
  // A touch stays with its element even once that is removed, when its events no longer reach the window.
  const { began, moved, cancelled } = TOUCH;
  for (const [type, phase] of Object.entries({ start: began, move: moved, end: cancelled, cancel: cancelled })) {
    const forward = (/** @type {Event} */ event) => {
      for (const { identifier, clientX, clientY } of /** @type {TouchEvent} */ (event).changedTouches) {
        window.wasm_exports.touch(phase, identifier, clientX * pixelRatio(), clientY * pixelRatio());
      }
    };
    node.addEventListener(`touch${type}`, forward, { passive: true });
  }
}
