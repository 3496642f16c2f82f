// The screen that the page is on: its zoom, its notch, filling it and keeping it lit.
// The other side is in src/platform/system/browser.rs.

import { pixelRatio } from "./miniquad.js";

/** A window whose width in device pixels has changed by less than this share has only been zoomed. */
const SAME_WIDTH_SHARE = 0.02;

const bodyStyle = getComputedStyle(document.body);
const measure = () => ({ ratio: devicePixelRatio, width: innerWidth });
let last = measure();
let zoom = 1;

// No browser tells its zoom. It shows as a change of pixel ratio in a window that has kept its size. Safari's leaves the
// ratio alone, so there menus grow only once they would be smaller than CSS pixels make them.
addEventListener("resize", () => {
  const now = measure();
  const growth = (now.width * now.ratio) / (last.width * last.ratio);
  if (Math.abs(growth - 1) < SAME_WIDTH_SHARE) zoom *= now.ratio / last.ratio;
  last = now;
});

let staysAwake = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;

/** A page on plain HTTP has no wake lock, and a phone that is saving its battery refuses one. */
function updateWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = staysAwake && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

// The lock is let go whenever the page is hidden.
document.addEventListener("visibilitychange", updateWakeLock);
// Safari grants the first one only during a gesture, and a friend who follows an invite has made none.
addEventListener("click", () => wakeLock?.then((lock) => lock || updateWakeLock()));

export const display = {
  pixelRatio,
  zoom: () => zoom,
  canFillScreen: () => Boolean(document.fullscreenEnabled),
  isFullscreen: () => Boolean(document.fullscreenElement),

  /**
   * Where it is refused, the game still fills the window.
   * @param {boolean} wanted
   */
  setFullscreen(wanted) {
    if (wanted === display.isFullscreen()) return;
    const change = wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    change?.catch(() => {});
  },

  /** @param {boolean} on */
  keepAwake(on) {
    staysAwake = on;
    updateWakeLock();
  },

  unsafeInsets() {
    const { paddingLeft, paddingTop, paddingRight, paddingBottom } = bodyStyle;
    return Float32Array.from([paddingLeft, paddingTop, paddingRight, paddingBottom], parseFloat);
  },
};
