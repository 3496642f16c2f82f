// What the page's benchmarks share.

import assert from "node:assert/strict";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs in the page. From then on, `window.frameCosts` gets the game's time for each frame, with the status after it.
 * `window.withEachFrame`, if there is one, is timed with the frame. A menu acts on a press in the press's own event,
 * so that time is added to the next frame's.
 */
export function timeFrames() {
  const draw = window.animation;
  window.frameCosts = [];
  let pressedAt;
  let pressMs = 0;
  const endPress = () => {
    if (pressedAt !== undefined) pressMs += performance.now() - pressedAt;
    pressedAt = undefined;
  };
  const beginPress = ({ timeStamp }) => {
    pressedAt ??= timeStamp;
    setTimeout(endPress);
  };
  for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, beginPress, { capture: true });

  window.animation = () => {
    endPress();
    const began = performance.now();
    window.withEachFrame?.();
    draw();
    const ms = pressMs + performance.now() - began;
    pressMs = 0;
    const { text, streaming_ms: streamingMs } = window.powderline.status();
    window.frameCosts.push({ ms, streamingMs, text: text.join(" ") });
  };
}

/** The frames that have been timed since the last call. */
export const takeFrames = (player) => player.page.evaluate(() => window.frameCosts.splice(0));

export function slowest(frames) {
  assert.ok(frames.length > 0, "no frame was timed");
  return Math.max(...frames.map((frame) => frame.ms));
}
