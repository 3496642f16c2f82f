// A worker that only ticks: unlike a page's timers, its own are not slowed when the page is hidden.

const TICK_MS = 16;

setInterval(() => postMessage(null), TICK_MS);
