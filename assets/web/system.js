// The clock, the clipboard, the screen and the fonts. The other side is in src/platform/system/browser.rs.

import { releaseInput } from "./input.js";
import { canvas, graphicsGeneration, withEventsSuppressed } from "./miniquad.js";

/** The square in which a character is drawn, and where its pen starts, in ems. */
const GLYPH_BOX = { side: 1.6, left: 0.15, baseline: 1.15 };
/** At this many ems the browser's fonts look as large as ours. */
const GLYPH_SIZE = 0.92;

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

/**
 * A character in the browser's own fonts: its offset, size and advance, and then its coverage.
 * @param {string} character
 * @param {number} pixels
 */
function glyph(character, pixels) {
  const side = Math.ceil(pixels * GLYPH_BOX.side);
  const left = Math.ceil(pixels * GLYPH_BOX.left);
  const baseline = Math.ceil(pixels * GLYPH_BOX.baseline);
  const sheet = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  if (!pen) return new Float32Array();
  pen.font = `600 ${pixels * GLYPH_SIZE}px sans-serif`;
  pen.fillText(character, left, baseline);
  const alphas = pen.getImageData(0, 0, side, side).data.filter((_, index) => index % 4 === 3);
  return Float32Array.from([-left, -baseline, side, side, pen.measureText(character).width, ...alphas]);
}

export const system = {
  copy,
  glyph,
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
