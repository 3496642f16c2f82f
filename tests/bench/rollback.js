// Times a 30-tick rollback of sixteen bots in wasm: node rollback.js PROBE.wasm

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const probe = instance.exports;

for (const [place, inDeepWoods] of [["at the top", false], ["in deep woods below 4 km", true]]) {
  const times = [];
  for (let seed = 1000; seed < 1020; seed++) {
    probe.begin_workload(seed, inDeepWoods);
    for (let tick = 0; tick < 1000; tick++) {
      const began = performance.now();
      probe.roll_back(30);
      times.push(performance.now() - began);
    }
  }
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.99].map((share) => times[Math.floor(times.length * share)].toFixed(2));
  console.log(`wasm, ${place}: a 30-tick rollback ${median} ms, 99th percentile ${slow} ms (budget 1)`);
}
