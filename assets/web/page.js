// What the game asks of the page. The other side of each function is in src/platform/browser.rs.

import { STORE } from "./files.js";
import { canvas, deafened, graphicsGeneration } from "./miniquad.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const bodyStyle = getComputedStyle(document.body);

/**
 * Copies without the clipboard API, which a page on plain HTTP does not have.
 * @param {string} text
 */
function copyBySelection(text) {
  const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text, readOnly: true }));
  field.select();
  document.execCommand("copy");
  field.remove();
  canvas.focus();
}

/** @param {string} text */
function copy(text) {
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => copyBySelection(text));
  else copyBySelection(text);
}

export const page = {
  copy,
  graphicsGeneration,
  now: () => performance.now() / 1000,
  unixTime: () => Date.now() / 1000,
  address: () => location.href,
  isHidden: () => document.hidden,
  prefersCalm: () => calm.matches,
  server: () => document.querySelector('meta[name="powderline-server"]')?.getAttribute("content")?.trim() || undefined,

  unsafeInsets: () => Float32Array.from([bodyStyle.paddingLeft, bodyStyle.paddingTop, bodyStyle.paddingRight, bodyStyle.paddingBottom], parseFloat),

  /** @type {(question: string, answer: string) => string | undefined} */
  ask: (question, answer) => deafened(() => prompt(question, answer)) ?? undefined,

  /** @param {string} fresh */
  seatToken(fresh) {
    try {
      const token = sessionStorage.getItem(STORE + "seat") ?? fresh;
      sessionStorage.setItem(STORE + "seat", token);
      return token;
    } catch {
      // With storage refused, the seat lasts until a reload.
      return fresh;
    }
  },

  /** @param {string | undefined} code */
  showRoom(code) {
    const address = new URL(location.href);
    if (code) address.searchParams.set("room", code);
    else address.searchParams.delete("room");
    history.replaceState(null, "", address);
  },

  /** @param {string} link */
  share(link) {
    copy(link);
    // The player may close the sheet, and the link is copied all the same.
    if (matchMedia("(pointer: coarse)").matches) navigator.share?.({ url: link }).catch(() => {});
  },

  /** Where there is no full screen, or it is refused, the game still fills the window.
   * @param {boolean} wanted */
  setFullscreen(wanted) {
    if (wanted === Boolean(document.fullscreenElement)) return;
    (wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
  },

  isFullscreen: () => Boolean(document.fullscreenElement),

  /**
   * A character in the browser's own fonts: its offset, size and advance, and then its coverage.
   * @param {string} character
   * @param {number} pixels
   */
  glyph(character, pixels) {
    const side = Math.ceil(pixels * 1.6);
    const sheet = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = sheet.getContext("2d", { willReadFrequently: true });
    if (!pen) return new Float32Array();
    const [left, baseline] = [Math.ceil(pixels * 0.15), Math.ceil(pixels * 1.15)];
    pen.font = `600 ${pixels * 0.92}px sans-serif`;
    pen.fillText(character, left, baseline);
    const coverage = pen.getImageData(0, 0, side, side).data.filter((_, index) => index % 4 === 3);
    return Float32Array.from([-left, -baseline, side, side, pen.measureText(character).width, ...coverage]);
  },
};
