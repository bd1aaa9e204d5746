import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { FIXTURES, freshStore, inWasm, natively } from "./headless.js";

test("the whole site is at most 12 MiB, gzipped", (context) => {
  const dist = new URL("../dist/", import.meta.url);
  const bytes = readdirSync(dist).reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, dist))).length, 0);
  context.diagnostic(`${(bytes / 2 ** 20).toFixed(2)} MiB`);
  assert.ok(bytes <= 12 * 2 ** 20);
});

test("the pinned matches end with their pinned hashes", () => {
  freshStore(join(FIXTURES, "format_1/data"));
  const pinned = [...readFileSync(join(FIXTURES, "pinned.txt"), "utf8").matchAll(/^\d+ (\w+) (.+)$/gm)];
  assert.ok(pinned.length > 0);
  for (const [, hash, options] of pinned) assert.equal(inWasm(`match ${options}`).hash, hash, options);
});

test("replays and saves pass both ways, also from a generated map and a scenario", (context) => {
  const [store, folder] = [freshStore(), mkdtempSync(join(tmpdir(), "moodswarm-"))];
  context.after(() => rmSync(folder, { recursive: true }));
  for (const venue of ["--map generated:rivers:96x96:5:3 --players adaptive,rusher:hothead,turtle:forces", "--scenario trap"]) {
    const line = `match ${venue} --seed 4 --ticks 9000`;
    const { hash } = natively(`${line} --record desktop.replay`, folder);
    assert.equal(inWasm(`${line} --record web.replay`).hash, hash);
    writeFileSync(join(folder, "web.replay"), store.read("web.replay"));
    store.write("desktop.replay", new Uint8Array(readFileSync(join(folder, "desktop.replay"))));
    assert.equal(natively("replay web.replay --verify", folder).hash, hash);
    assert.equal(inWasm("replay desktop.replay --verify").hash, hash);
    inWasm(`match ${venue} --seed 4 --ticks 300 --save web.save`);
    writeFileSync(join(folder, "web.save"), store.read("web.save"));
    assert.equal(natively("match --resume web.save --ticks 9000", folder).hash, hash);
  }
});

test("the first release's save and replay open", () => {
  freshStore(join(FIXTURES, "format_1"));
  for (const line of ["match --resume game.save --ticks 9000", "replay game.replay"]) {
    assert.equal(inWasm(line).hash, natively(line, join(FIXTURES, "format_1")).hash);
  }
});
