// Joins miniquad's loader, gl.js, to a wasm-bindgen module, and mends what it gets wrong.

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));

/** miniquad's numbers for keys. */
const LEFT_SUPER = 343;
const MISTYPED = new Map([["Slash", 189], ["Quote", 222]]);
/** Milliseconds before each try for a context. Chromium refuses one while its graphics process starts again. */
const RETRIES = [0, 300, 1000];

/** Counts the graphics contexts that there have been. */
let generation = 0;
/** @type {WebGL2RenderingContext | null} */
let context = null;

/** More pixels than this to the CSS pixel cost much, and show little. */
const ratio = () => Math.min(devicePixelRatio || 1, 2);

/** The number of the graphics context, or nothing while it is lost. */
export function graphicsGeneration() {
  return context?.isContextLost() ? undefined : generation;
}

/** Makes the context before gl.js can, with the attributes that the game wants. Fails with the browser's reason. */
export async function openGraphics() {
  let reason = "";
  canvas.addEventListener("webglcontextcreationerror", (event) => (reason = /** @type {WebGLContextEvent} */ (event).statusMessage));
  // Without preventDefault, the browser never gives the context back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => generation++);
  for (const wait of RETRIES) {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    context = canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" });
    if (context) return;
  }
  throw reason;
}

/**
 * Runs something that blocks in the middle of a frame, as a dialog does. A browser may go on delivering events
 * meanwhile, and miniquad panics if it is called before its frame has ended.
 * @template T
 * @param {() => T} block
 */
export function deafened(block) {
  const exports = window.wasm_exports;
  window.wasm_exports = new Proxy({ ...exports }, { get: () => () => {} });
  try {
    return block();
  } finally {
    window.wasm_exports = exports;
    queueMicrotask(() => exports.resize(canvas.width, canvas.height));
  }
}

/**
 * Starts the game's `main`, as soon as there is a graphics context to start it in.
 * @param {MiniquadExports} exports
 * @param {(cause: unknown) => void} crashed is told of an exception in a frame, after which there are no more.
 */
export async function start(exports, crashed) {
  if (context?.isContextLost()) await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve, { once: true }));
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
  window.dpi_scale = ratio;
  // gl.js compares the canvas with an unrounded size, and so at a ratio of 1.5 reallocates it at every call.
  window.resize = (_, tell) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * ratio())));
    if (canvas.width === width && canvas.height === height) return;
    [canvas.width, canvas.height] = [width, height];
    tell?.(width, height);
  };

  // gl.js would swallow F5, steer on Ctrl+D, and take a paste that the game could not ask for on a Mac.
  addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code)) && event.stopPropagation(), true);
  addEventListener("paste", (event) => {
    event.stopImmediatePropagation();
    for (const character of (event.clipboardData?.getData("text") ?? "").slice(0, 10_000)) window.wasm_exports.key_press(character.codePointAt(0) ?? 0);
  });
  // gl.js types / and ' for these two keys, whatever Shift and the layout make of them.
  addEventListener("keydown", (event) => {
    const key = MISTYPED.get(event.code);
    if (key === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    event.preventDefault();
    window.wasm_exports.key_down(key, 0, event.repeat);
    if ([...event.key].length === 1) window.wasm_exports.key_press(event.key.codePointAt(0) ?? 0);
  }, true);
  // gl.js knows Command only by an old name. The game must hear of it: a Mac reports no other key's release while it is down.
  addEventListener("keyup", (event) => event.key === "Meta" && window.wasm_exports.key_up(LEFT_SUPER, 0));
  // gl.js cancels every touch, and Chromium logs an error for each that cannot be cancelled.
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, (event) => event.cancelable || Object.assign(event, { preventDefault() {} }), true);
  }
  addEventListener("focus", () => canvas.focus());

  exports.main();
  new ResizeObserver(() => window.resize(canvas, window.wasm_exports.resize)).observe(canvas);
}

// The game's imports are read from here when it is instantiated.
window.importObject.env.dpi_scale = ratio;
window.importObject.env.glDepthMask = (/** @type {number} */ write) => context?.depthMask(write !== 0);
// gl.js would tell of its failures in a dialog, which stops the page from getting a lost context back.
window.alert = (message) => {
  throw new Error(message ?? "an assertion in gl.js failed");
};
