// Time, in tests.

import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** `cargo xtask sweep` runs the waits and the races at their full length. */
export const LONG = Boolean(process.env.POWDERLINE_LONG);
/** The options of a test that only the sweep runs. */
export const inSweep = { skip: !LONG && "only in the sweep" };

const POLL_MS = 50;

/** Polls until `probe` gives something, and returns it. `explain` adds to the message of a failure. */
export async function until(what, probe, { limit = 30_000, explain = () => "" } = {}) {
  for (const began = Date.now(); Date.now() - began < limit; await sleep(POLL_MS)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Waited ${limit} ms for ${what}. ${await explain()}`);
}

/** The milliseconds that `task` takes. */
export async function timed(task) {
  const began = performance.now();
  await task();
  return Math.round(performance.now() - began);
}
