// The simulation's speed under node, as a share of a release build's. MOODSWARM names that binary.

import assert from "node:assert/strict";

import { freshStore, inWasm, natively } from "./headless.js";

const MATCHES = ["skirmish", "bridges", "generated:passes:128x128:77"].map((map) => `--map ${map} --players strategist,turtle`);

freshStore();
// Node optimises the code while it first runs.
inWasm("match --map meadows --players strategist,rusher");
for (const options of [...MATCHES, `--map dozen --players ${Array(12).fill("strategist")} --ticks 12000`]) {
  const seconds = [0, 0];
  for (const seed of [1, 2, 3]) {
    const hashes = [natively, inWasm].map((play, index) => {
      const began = performance.now();
      const { hash } = play(`match ${options} --seed ${seed}`);
      seconds[index] += (performance.now() - began) / 1000;
      return hash;
    });
    assert.equal(...hashes);
  }
  console.log(`${options.split(" ")[1]}: ${Math.round((100 * seconds[0]) / seconds[1])}% of the native speed`);
}
