// A worker that only ticks: unlike a page's timers, its own are not slowed when the page is hidden.

const TICK_MS = 16;
/** Outside a room, a tick only asks whether one has been entered. */
const IDLE_TICK_MS = 500;

let timer = setInterval(() => postMessage(null), IDLE_TICK_MS);

onmessage = (/** @type {MessageEvent<boolean>} */ { data: isInRoom }) => {
  clearInterval(timer);
  timer = setInterval(() => postMessage(null), isInRoom ? TICK_MS : IDLE_TICK_MS);
};
