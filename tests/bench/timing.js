// What the page's benchmarks share.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs in the page. From then on, `window.frameCosts` gets the game's time for each frame, with the status after it.
 * `window.withEachFrame`, if there is one, is timed with the frame.
 */
export function timeFrames() {
  const draw = window.animation;
  window.frameCosts = [];
  window.animation = () => {
    const began = performance.now();
    window.withEachFrame?.();
    draw();
    const ms = performance.now() - began;
    const { text, streaming_ms: streamingMs } = window.powderline.status();
    window.frameCosts.push({ ms, streamingMs, text: text.join(" ") });
  };
}

/** The frames that have been timed since the last call. */
export const takeFrames = (player) => player.page.evaluate(() => window.frameCosts.splice(0));

export const slowest = (frames) => Math.max(...frames.map((frame) => frame.ms));
