// A worker that only ticks: unlike a page's timers, its own are not slowed when the page is hidden.

setInterval(() => postMessage(null), 16);
