// The pins of tests/probe/pins.rs, as the wasm build computes them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("the pinned heights and races are the same in wasm", async () => {
  const { instance } = await WebAssembly.instantiate(readFileSync(process.env.POWDERLINE_PROBE));
  const { pin_count, pin_hash, pin_holds } = instance.exports;
  assert.ok(pin_count() > 0);
  for (let pin = 0; pin < pin_count(); pin++) {
    if (!pin_holds(pin)) assert.fail(`pin ${pin} comes out as ${BigInt.asUintN(64, pin_hash(pin)).toString(16)}`);
  }
});
