// Serves web/dist on loopback, and plays it in headless Chromium by mouse and keys.
// The game logs where each control is. CHROMIUM names the browser, and SHOTS a folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE = Number(process.env.PATIENCE ?? 240_000);

const server = createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
  readFile(new URL(`../dist/${name}`, import.meta.url)).then(
    (bytes) => response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const ADDRESS = `http://127.0.0.1:${server.address().port}/`;

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(() => browser.close().then(() => server.close()));

/** A browser profile with empty storage, which goes when the test ends. */
export async function profile(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close());
  return context;
}

export class Tab {
  lines = [];
  /** The console's errors, and requests to anywhere else. */
  faults = [];
  /** The lines that have been waited for. */
  #read = 0;

  static async open(context, link = "") {
    const tab = Object.assign(new Tab(), { page: await context.newPage() });
    tab.page.on("console", (it) => (it.type() === "error" ? tab.faults : tab.lines).push(it.text()));
    tab.page.on("pageerror", (error) => tab.faults.push(String(error)));
    tab.page.on("request", (it) => it.url().replace("blob:", "").startsWith(ADDRESS) || tab.faults.push(it.url()));
    await tab.page.goto(`${ADDRESS}?log=wgpu_hal=off,moodswarm=debug${link}`);
    return tab;
  }

  async ready() {
    await this.until("the game shows", () => this.page.locator("#cover").isHidden());
    return this;
  }

  async reload() {
    await this.page.reload();
    [this.lines, this.#read] = [[], 0];
    await this.ready();
  }

  async until(what, holds) {
    for (const deadline = Date.now() + PATIENCE; !(await holds()); await sleep(100)) {
      assert.deepEqual(this.faults, []);
      if (Date.now() > deadline) {
        await this.shoot("timed-out");
        assert.fail(`it never came about that ${what}; the log ends:\n${this.lines.slice(-12).join("\n")}`);
      }
    }
  }

  /** The next line with these words. */
  async line(words) {
    const find = () => this.lines.findIndex((line, index) => index >= this.#read && line.includes(words));
    await this.until(`the game logs ${words}`, () => find() >= 0);
    this.#read = find() + 1;
    return this.lines[this.#read - 1];
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async place(control) {
    const last = () => this.lines.findLast((line) => line.includes(`\`${control}\` is at`));
    await this.until(`${control} shows`, last);
    await this.frames(5);
    const scale = await this.page.evaluate(() => devicePixelRatio);
    return last().match(/is at (\d+) (\d+)/).slice(1).map((pixels) => pixels / scale);
  }

  async clickAt(x, y) {
    for (const act of [() => this.page.mouse.move(x, y), () => this.page.mouse.down(), () => this.page.mouse.up()]) {
      await act();
      await this.frames(2);
    }
  }

  async click(control) {
    await this.clickAt(...(await this.place(control)));
  }

  async press(...keys) {
    for (const key of keys) {
      for (const part of key.split("+")) await this.page.keyboard.down(part).then(() => this.frames(1));
      for (const part of key.split("+").reverse()) await this.page.keyboard.up(part);
      await this.frames(2);
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.frames(3);
  }

  /** As if it were dragged from a folder. */
  async drop(name, bytes) {
    await this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, Buffer.from(bytes).toString("base64")]);
  }

  files() {
    return this.page.evaluate(() => globalThis.moodswarmFiles.below("").sort());
  }

  async read(path) {
    return Buffer.from(await this.page.evaluate((path) => [...(globalThis.moodswarmFiles.read(path) ?? [])], path));
  }

  async shoot(name) {
    if (process.env.SHOTS) await this.page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  }
}
