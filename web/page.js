// The page around the game: loading it, and answering what src/base/page.rs asks.

import init, { hide, start } from "./moodswarm.js";
import { Store } from "./store.js";

const LARGEST_FILE_MIB = 256;
/** With Ctrl or Command, these stay the browser's. */
const BROWSER_SHORTCUTS = "cvxrltwn0-=+";

const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [canvas, cover] = [element("#game"), element("#cover")];
const progress = /** @type {HTMLProgressElement} */ (element("#progress"));
const picker = /** @type {HTMLInputElement} */ (element("#picker"));
const store = new Store();
/** @type {[name: string, bytes: Uint8Array<ArrayBuffer>][]} */
const arrivals = [];
/** @type {AudioContext[]} */
const speakers = [];
let state = "loading";

/** @param {string} text */
function say(text) {
  element("#status").textContent = text;
}

/** @param {string} text */
function warn(text) {
  element("#warning span").textContent = text;
  element("#warning").hidden = false;
}

/** @param {string} why */
function stop(why) {
  if (state === "stopped") return;
  [state, cover.hidden, progress.hidden] = ["stopped", false, true];
  speakers.forEach((it) => it.suspend());
  store.flush();
  say(why);
}

const page = {
  log: (/** @type {string} */ line) => console.info(line),
  logFilter: () => new URLSearchParams(location.search).get("log") ?? "wgpu_hal=off",
  address: () => location.origin + location.pathname,
  pick: () => picker.click(),

  ready() {
    [state, cover.hidden] = ["running", true];
    canvas.focus();
  },

  /** @param {string} message */
  crash(message) {
    console.error(message);
    stop(`The game has stopped on an error. Reload the page, and look under Load a save. (${message})`);
  },

  /** @param {string} path */
  download(path) {
    const href = URL.createObjectURL(new Blob([store.read(path) ?? ""]));
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  takeArrival() {
    const arrival = arrivals.shift();
    return arrival && store.host(...arrival);
  },

  /** It leaves the address, so that a reload does not begin the match again. */
  takeLink() {
    const link = location.hash.slice(1);
    if (!link) return undefined;
    history.replaceState(null, "", location.pathname + location.search);
    return link;
  },
};

/** @param {File[]} files */
async function receive(files) {
  for (const file of files) {
    if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
      warn(`${file.name} is larger than the limit of ${LARGEST_FILE_MIB} MiB.`);
      continue;
    }
    await file.arrayBuffer().then(
      (bytes) => arrivals.push([file.name, new Uint8Array(bytes)]),
      () => warn(`${file.name} cannot be read. Is it a folder?`),
    );
  }
}

/** @param {KeyboardEvent} event */
function keepKeyForTheGame(event) {
  const isShortcut = event.ctrlKey || event.metaKey;
  const isTheBrowsers = isShortcut ? BROWSER_SHORTCUTS.includes(event.key.toLowerCase()) : /^F1[12]$/.test(event.key);
  const isText = event.target !== canvas && !isShortcut && !/^F\d+$/.test(event.key);
  if (state === "running" && !isTheBrowsers && !isText) event.preventDefault();
}

function leave() {
  if (state === "running") hide();
  speakers.forEach((it) => it.suspend());
  store.flush();
}

function resumeSound() {
  if (state === "running") speakers.forEach((it) => it.resume());
}

function listen() {
  addEventListener("keydown", keepKeyForTheGame, true);
  for (const name of ["contextmenu", "wheel"]) {
    canvas.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("webglcontextlost", () => {
    leave();
    stop("The browser has taken the graphics away. Reload the page, and look under Load a save.");
  });
  // Running out of memory is a trap, and no panic.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && page.crash(error.message));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive([...(event.dataTransfer?.files ?? [])]);
  });
  picker.addEventListener("change", () => {
    receive([...(picker.files ?? [])]);
    picker.value = "";
  });
  element("#warning button").addEventListener("click", () => (element("#warning").hidden = true));
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : resumeSound()));
  // A closing tab waits only half a second for `pagehide`, and one slow frame can use that up.
  for (const name of ["beforeunload", "pagehide"]) addEventListener(name, leave);

  // A browser lets sound begin only after a click or a key, and the game's sound library does not know that.
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      speakers.push(this);
    }
  };
  for (const name of ["pointerup", "keydown"]) addEventListener(name, resumeSound, true);
}

/** Two tabs would each write over the other's files. */
async function waitForOtherTabs() {
  const timer = setTimeout(() => say("Moodswarm is open in another tab. Close that one to play here."), 1000);
  await new Promise((resolve, reject) => {
    const holdForever = () => new Promise(() => resolve(undefined));
    if (navigator.locks) return void navigator.locks.request("moodswarm", holdForever).catch(reject);
    warn("This page is not served by HTTPS, so it cannot tell if it is open twice. Play in one tab only.");
    resolve(undefined);
  }).finally(() => clearTimeout(timer));
}

async function openStore() {
  const advice = "Until the page is closed, you can download your files under Your files.";
  const report = (/** @type {unknown} */ fault) => {
    const isFull = fault instanceof DOMException && fault.name === "QuotaExceededError";
    warn(`This browser's storage ${isFull ? "is full" : "has failed"}, so changes are not being kept. ${advice}`);
  };
  try {
    await waitForOtherTabs();
    await store.open(report);
  } catch {
    warn(`This browser blocks storage, so nothing will be kept. ${advice}`);
  }
}

/** Where a browser only emulates a scale, it reports the canvas's pixels unscaled. The game then has to work them out. */
async function checkPixels() {
  /** @type {ResizeObserverEntry} */
  const entry = await new Promise((resolve) => new ResizeObserver(([entry]) => resolve(entry)).observe(canvas));
  const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

/** It is compiled as it comes. */
async function fetchGame() {
  const response = await fetch("moodswarm_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function load() {
  if (!globalThis.WebAssembly) return stop("This browser has no WebAssembly, or has it switched off.");
  if (!document.createElement("canvas").getContext("webgl2")) {
    return stop("This browser has no WebGL2, which the game needs. Turn on its hardware acceleration, or try another.");
  }
  Object.assign(globalThis, { moodswarmFiles: store, moodswarmPage: page });
  listen();
  await Promise.all([openStore(), checkPixels(), init({ module_or_path: fetchGame() })]);
  say("Starting…");
  // So that those words are drawn first.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  start();
}

load().catch((fault) => stop(`The game could not be loaded: ${fault}`));
