// The built game with no page: `match` and `replay`, in WebAssembly and natively.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

import init, { command } from "../dist/moodswarm.js";
import { Store } from "../dist/store.js";

export const FIXTURES = fileURLToPath(new URL("../../tests/game/fixtures", import.meta.url));

let lines = [];
globalThis.moodswarmPage = { log: (line) => lines.push(line), crash: (message) => console.error(message) };
await init({ module_or_path: readFileSync(new URL("../dist/moodswarm_bg.wasm", import.meta.url)) });

/** Gives the game new storage, with a copy of any data folder. */
export function freshStore(folder) {
  const store = (globalThis.moodswarmFiles = new Store());
  for (const file of folder ? readdirSync(folder, { recursive: true, withFileTypes: true }) : []) {
    const path = join(file.parentPath ?? file.path, file.name);
    if (file.isFile()) store.write(relative(folder, path), new Uint8Array(readFileSync(path)));
  }
  return store;
}

export function inWasm(line) {
  lines = [];
  command([...line.split(" "), "--json"]);
  return JSON.parse(lines.at(-1));
}

/** MOODSWARM names the binary. */
export function natively(line, cwd) {
  const words = ["--built-in", ...line.split(" "), "--json"];
  return JSON.parse(execFileSync(process.env.MOODSWARM, words, { cwd, stdio: "pipe" }));
}
