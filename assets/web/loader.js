// Loads the game, showing progress, and says what to do when that fails.

import init, { pulse, status } from "./game.js";
import { adoptConnections } from "./connection.js";
import { files } from "./files.js";
import { canvas, openGraphics, start } from "./miniquad.js";
import { page } from "./page.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @type {string | undefined} */
let failure;

/**
 * @param {string} advice
 * @param {unknown} [cause]
 */
function fail(advice, cause = "") {
  if (failure) return;
  failure = cause ? `${advice} (${cause})` : advice;
  element("trouble").textContent = advice;
  element("cause").textContent = String(cause);
  progress.hidden = true;
  element("cover").hidden = element("again").hidden = false;
}

/** @param {unknown} cause */
function crashed(cause) {
  fail("Powderline has crashed. Reload to go on: if you were in a race, your rider is kept for you.", cause);
}

/** The game's code, counted as it arrives. */
async function download() {
  const response = await fetch(canvas.dataset.game ?? "");
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  progress.max = Number(canvas.dataset.bytes);
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, out) {
      progress.value += chunk.length;
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

let running = false;
window.powderlinePage = { ...page, ...files, ...adoptConnections(), crashed };
window.powderline = Object.freeze({
  status() {
    const idle = { screen: failure ? "error" : "loading", players: 0, tick: 0, speed_kmh: 0, result: null };
    const json = running && !failure && status();
    return json ? JSON.parse(json) : { ...idle, message: failure ?? null };
  },
});

async function load() {
  element("stalled").remove();
  if (typeof WebAssembly === "undefined") {
    return fail("Powderline needs WebAssembly, which this browser lacks or has turned off. Try another browser.");
  }
  try {
    await openGraphics();
  } catch (cause) {
    return fail("Powderline needs WebGL 2. Turn on graphics acceleration in the browser's settings, or try another browser.", cause);
  }
  let exports;
  try {
    exports = await init({ module_or_path: download() });
  } catch (cause) {
    return fail("The game could not be downloaded. Check your connection, and try again.", cause);
  }
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && crashed(event.error));
  // The game outlives a lost context, but not one that is lost while a shader compiles.
  canvas.addEventListener("webglcontextrestored", () => failure && location.reload());
  await start(exports, crashed);
  running = true;
  requestAnimationFrame(() => (element("cover").hidden = !failure));
  // A hidden page gets no frames and slow timers, but a worker's timer keeps its pace.
  new Worker(new URL("./pulse.js", import.meta.url)).onmessage = () => failure || pulse();
  // Without this the game still plays, only not offline; a page on plain HTTP has no service worker.
  navigator.serviceWorker?.register("sw.js").catch(() => {});
}

load().catch(crashed);
