// The clock, the clipboard and the screen. The other side is in src/platform/system/browser.rs.

import { releaseInput } from "./input.js";
import { canvas, graphicsGeneration, withEventsSuppressed } from "./miniquad.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const bodyStyle = getComputedStyle(document.body);
/** @type {boolean | undefined} */
let copyResult;

/**
 * Copies without the clipboard API, which a page on plain HTTP does not have. Says whether that worked.
 * @param {string} text
 */
function copyBySelection(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  canvas.focus();
  return copied;
}

/** @param {string} text */
async function copy(text) {
  copyResult = undefined;
  try {
    await navigator.clipboard.writeText(text);
    copyResult = true;
  } catch {
    copyResult = copyBySelection(text);
  }
}

export const system = {
  copy,
  graphicsGeneration,
  now: () => performance.now() / 1000,
  unixTime: () => Date.now() / 1000,
  isHidden: () => document.hidden,
  isFullscreen: () => Boolean(document.fullscreenElement),
  prefersCalm: () => reducedMotion.matches,
  server: () => document.querySelector('meta[name="powderline-server"]')?.getAttribute("content")?.trim() || undefined,

  unsafeInsets() {
    const { paddingLeft, paddingTop, paddingRight, paddingBottom } = bodyStyle;
    return Float32Array.from([paddingLeft, paddingTop, paddingRight, paddingBottom], parseFloat);
  },

  /**
   * @param {string} question
   * @param {string} answer
   */
  ask(question, answer) {
    // The dialog takes every release that comes while it is open.
    queueMicrotask(releaseInput);
    return withEventsSuppressed(() => prompt(question, answer)) ?? undefined;
  },

  /** @param {string} link */
  share(link) {
    copy(link);
    // The player may close the sheet, and the link is copied all the same.
    if (matchMedia("(pointer: coarse)").matches) navigator.share?.({ url: link }).catch(() => {});
  },

  takeCopyResult() {
    const result = copyResult;
    copyResult = undefined;
    return result;
  },

  /**
   * Where there is no full screen, or it is refused, the game still fills the window.
   * @param {boolean} wanted
   */
  setFullscreen(wanted) {
    if (wanted === system.isFullscreen()) return;
    const change = wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    change?.catch(() => {});
  },
};
