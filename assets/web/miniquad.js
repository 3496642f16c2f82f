// Joins miniquad's loader, gl.js, to a wasm-bindgen module, and mends what it gets wrong about the canvas.

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));

/** The wait before each try for a context. Chromium refuses one while its graphics process starts again. */
const CONTEXT_RETRIES_MS = [0, 300, 1000];
/**
 * WebGL promises only 16 bits of depth, but 24 with a stencil buffer. The game needs 24, and never uses the stencil.
 * @type {WebGLContextAttributes}
 */
const CONTEXT_ATTRIBUTES = { alpha: false, antialias: false, stencil: true, powerPreference: "high-performance" };
/** More pixels than this to the CSS pixel cost much, and show little. */
const MAX_PIXEL_RATIO = 2;
/** Stands in for the game's exports while it must not be called. */
const IGNORE_EVERY_CALL = /** @type {MiniquadExports} */ (new Proxy({}, { get: () => () => {} }));

/** Counts the graphics contexts that there have been. */
let generation = 0;
/** @type {WebGL2RenderingContext | null} */
let context = null;

/** The canvas's pixels to a CSS pixel. */
export const pixelRatio = () => Math.min(devicePixelRatio || 1, MAX_PIXEL_RATIO);

/** The number of the graphics context, or nothing while it is lost. */
export function graphicsGeneration() {
  return context?.isContextLost() ? undefined : generation;
}

/** Makes the context before gl.js can, with the attributes that the game wants. Fails with the browser's reason. */
export async function openGraphics() {
  let reason = "";
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    reason = /** @type {WebGLContextEvent} */ (event).statusMessage;
  });
  // Without preventDefault, the browser never gives the context back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => generation++);
  for (const wait of CONTEXT_RETRIES_MS) {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    context = canvas.getContext("webgl2", CONTEXT_ATTRIBUTES);
    if (context) return;
  }
  throw reason;
}

/**
 * Starts the game's `main`, as soon as there is a graphics context to start it in.
 * @param {MiniquadExports} exports
 * @param {(cause: unknown) => void} crashed is told of an exception in a frame, after which there are no more.
 */
export async function startGame(exports, crashed) {
  if (context?.isContextLost()) {
    await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve, { once: true }));
  }
  const frame = window.animation;
  window.animation = () => {
    try {
      frame();
    } catch (cause) {
      crashed(cause);
      throw cause;
    }
  };
  window.wasm_memory = exports.memory;
  window.wasm_exports = exports;
  window.dpi_scale = pixelRatio;
  window.resize = resize;
  exports.main();
  new ResizeObserver(() => resize(canvas, window.wasm_exports.resize)).observe(canvas);
}

/** Calls the game no more, neither for frames nor for events. */
export function stopGame() {
  window.wasm_exports = IGNORE_EVERY_CALL;
  window.animation = () => {};
}

/**
 * gl.js's own compares the canvas with an unrounded size, and so at a ratio of 1.5 reallocates it at every call.
 * @type {Window["resize"]}
 */
function resize(_, tellGame) {
  const width = Math.max(1, Math.round(canvas.clientWidth * pixelRatio()));
  const height = Math.max(1, Math.round(canvas.clientHeight * pixelRatio()));
  if (canvas.width === width && canvas.height === height) return;
  canvas.width = width;
  canvas.height = height;
  tellGame?.(width, height);
}

// The game's imports are read from here when it is instantiated.
window.importObject.env.dpi_scale = pixelRatio;
window.importObject.env.glDepthMask = (/** @type {number} */ write) => context?.depthMask(write !== 0);
// gl.js would tell of its failures in a dialog, which stops the page from getting a lost context back.
window.alert = (message) => {
  throw new Error(message ?? "an assertion in gl.js failed");
};
