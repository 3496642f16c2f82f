// Loads the game, showing progress, and says what to do when that fails.

import init, { advanceWithoutFrame, status } from "./game.js";
import { elements } from "./elements.js";
import { files } from "./files.js";
import { navigation, reload } from "./history.js";
import { startInput, stopInput } from "./input.js";
import { keyboard } from "./keyboard.js";
import { canvas, openGraphics, startGame, stopGame } from "./miniquad.js";
import { pads } from "./pads.js";
import { display } from "./screen.js";
import { claimSeat } from "./seats.js";
import { closeAudioOutputs, openAudioOutput } from "./speaker.js";
import { system } from "./system.js";
import { textEngine } from "./text.js";
import { keepUpToDate } from "./updates.js";
import { adoptConnections } from "./webrtc.js";

const ADVICE = {
  noWasm: "Powderline needs WebAssembly, which this browser lacks or has turned off. Try another browser.",
  noWebGl: "Powderline needs WebGL 2. Turn on graphics acceleration in the browser's settings, or try another browser.",
  noDownload: "The game could not be downloaded. Check your connection, and try again.",
  crashed: "Powderline has crashed. Reload to go on: if you were in a race, your rider is kept for you.",
};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

let running = false;
/** @type {string | undefined} */
let failure;

/**
 * Stops the game for good, and shows why.
 * @param {string} advice
 * @param {unknown} [cause]
 */
function fail(advice, cause = "") {
  if (failure) return;
  failure = cause ? `${advice} (${cause})` : advice;
  stopGame();
  stopInput();
  closeAudioOutputs();
  navigation.guardLeaving(false);

  element("trouble").textContent = advice;
  element("cause").textContent = String(cause);
  progress.hidden = true;
  element("cover").hidden = false;
  const again = element("again");
  again.hidden = false;
  // Following the link would drop a challenge that the game has not yet taken from the address.
  again.onclick = (event) => {
    event.preventDefault();
    reload();
  };
  again.focus();
}

/** @param {unknown} cause */
function crashed(cause) {
  fail(ADVICE.crashed, cause);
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

/** @param {MiniquadExports} exports */
async function run(exports) {
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) crashed(error);
  });
  // The game outlives a lost context, but not one that is lost while a shader compiles.
  canvas.addEventListener("webglcontextrestored", () => {
    if (failure) reload();
  });
  await startGame(exports, crashed);
  startInput();
  running = true;
  requestAnimationFrame(() => (element("cover").hidden = !failure));
  startTicker();
}

/** A hidden page gets no frames and slow timers, but a worker's timer keeps its pace. */
function startTicker() {
  const ticker = new Worker(new URL("./ticker.js", import.meta.url));
  let wasInRoom = false;
  const tick = () => {
    const isInRoom = !failure && advanceWithoutFrame();
    if (isInRoom !== wasInRoom) ticker.postMessage(isInRoom);
    wasInRoom = isInRoom;
  };
  ticker.onmessage = tick;
  document.addEventListener("visibilitychange", tick);
  tick();
}

async function load() {
  element("stalled").remove();
  const { tooOld } = document.documentElement.dataset;
  if (tooOld) return fail(tooOld);
  if (typeof WebAssembly === "undefined") return fail(ADVICE.noWasm);
  try {
    await openGraphics();
  } catch (cause) {
    return fail(ADVICE.noWebGl, cause);
  }
  let exports;
  try {
    exports = await init({ module_or_path: download() });
  } catch (cause) {
    return fail(ADVICE.noDownload, cause);
  }
  await run(exports);
  keepUpToDate();
}

window.powderlinePage = {
  ...system,
  ...textEngine,
  ...keyboard,
  ...pads,
  ...display,
  ...elements,
  ...navigation,
  ...files,
  ...adoptConnections(),
  claimSeat,
  openAudioOutput,
  crashed,
};
window.powderline = Object.freeze({
  status() {
    const json = running && !failure && status();
    if (json) return JSON.parse(json);
    const screen = failure ? "error" : "loading";
    return { screen, players: 0, tick: 0, speed_kmh: 0, result: null, message: failure ?? null };
  },
});

load().catch(crashed);
