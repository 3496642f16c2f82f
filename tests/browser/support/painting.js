// Several browsers share two cores and have no GPU. Filling triangles in software would take all of that, and most
// tests never look at a pixel.

/**
 * Runs in each new page. Until `window.paints` is set, frames come at about 20 a second, as on a slow phone, and each
 * draw call has no instances. The game still makes every GL call, and WebGL still checks the state of each.
 * `window.keepsPace` brings the frames back to the screen's rate, and leaves them unfilled.
 */
export function paintOnlyOnRequest() {
  const FRAME_GAP_MS = 35;
  const { requestAnimationFrame } = window;
  window.requestAnimationFrame = (callback) => {
    if (window.paints || window.keepsPace) return requestAnimationFrame(callback);
    setTimeout(() => requestAnimationFrame(callback), FRAME_GAP_MS);
    // gl.js cancels each frame's id once it has run. A timer's id could be that of somebody else's frame.
    return 0;
  };

  const context = window.WebGL2RenderingContext.prototype;
  const { drawElementsInstanced } = context;
  context.drawElementsInstanced = function (mode, count, type, offset, instances) {
    drawElementsInstanced.call(this, mode, count, type, offset, window.paints ? instances : 0);
  };
}
