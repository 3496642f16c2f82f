// Sets the text that the game's font lacks. The other side is in src/platform/text/browser.rs.

/** At this many ems the browser's fonts look as large as ours. */
const SIZE_EMS = 0.92;
const MEASURING_PIXELS = 100;

const sheet = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

/**
 * @param {number} pixelsPerEm
 * @param {boolean} isRightToLeft
 */
function setPen(pixelsPerEm, isRightToLeft) {
  pen.font = `600 ${pixelsPerEm * SIZE_EMS}px sans-serif`;
  pen.direction = isRightToLeft ? "rtl" : "ltr";
  pen.textAlign = "left";
  // Without hinting, text is as wide in ems at every size.
  pen.textRendering = "geometricPrecision";
}

export const textEngine = {
  /**
   * Its width in ems.
   * @param {string} text
   */
  measureText(text) {
    setPen(MEASURING_PIXELS, false);
    return pen.measureText(text).width / MEASURING_PIXELS;
  },

  /**
   * Its offset from the left end of the baseline, its size, and then its coverage.
   * @param {string} text
   * @param {number} pixelsPerEm
   * @param {boolean} isRightToLeft
   */
  drawText(text, pixelsPerEm, isRightToLeft) {
    setPen(pixelsPerEm, isRightToLeft);
    const ink = pen.measureText(text);
    const left = Math.ceil(Math.max(ink.actualBoundingBoxLeft, 0)) + 1;
    const top = Math.ceil(ink.actualBoundingBoxAscent) + 1;
    const width = left + Math.ceil(Math.max(ink.actualBoundingBoxRight, ink.width)) + 1;
    const height = Math.max(top + Math.ceil(ink.actualBoundingBoxDescent) + 1, 1);
    // A new size clears the sheet, and the pen's settings with it.
    Object.assign(sheet, { width, height });
    setPen(pixelsPerEm, isRightToLeft);
    pen.fillText(text, left, top);
    const alphas = pen.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3);
    return Float32Array.from([-left, -top, width, height, ...alphas]);
  },
};
