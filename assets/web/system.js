// The clock and the clipboard. The other side is in src/platform/system/browser.rs.

import { graphicsGeneration } from "./miniquad.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {boolean | undefined} */
let copyResult;

/**
 * Copies without the clipboard API, which a page on plain HTTP does not have. Says whether that worked.
 * @param {string} text
 */
function copyBySelection(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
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
  prefersCalm: () => reducedMotion.matches,
  server: () => document.querySelector('meta[name="powderline-server"]')?.getAttribute("content")?.trim() || undefined,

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
};
