import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { ADDRESS, profile, Tab } from "./driver.js";

const says = (tab, selector, words) => tab.page.locator(selector).filter({ hasText: words }).waitFor();

test("bad links and files get a message, and change nothing that is stored", async (context) => {
  const tab = await (await Tab.open(await profile(context), "#map=<img src=x onerror=alert(1)>")).ready();
  await tab.line("This link cannot be opened");
  await tab.drop("mine.ron", '(name: "Mine", units: (period: 2))');
  await tab.line("Added the personality mine.ron");
  const bomb = deflateSync(Buffer.alloc(20 << 20, " ")).toString("base64url");
  for (const [link, words] of [
    [`players=human,rusher:mine&personality.mine=${bomb}`, "larger than the limit"],
    ["players=human,rusher:mine&personality.mine=eJzT", "cut short"],
    [`seed=${"9".repeat(70_000)}`, "longer than the limit"],
  ]) {
    await tab.page.evaluate((link) => (location.hash = link), link);
    await tab.line(words);
  }
  for (const [name, bytes, words] of [
    ["mine.ron", "(units: (period: 9))", "Not added: mine.ron:1:"],
    ["quick.save", randomBytes(900), "is not a Moodswarm save"],
    ["<b>.exe", "MZ", "does not end in"],
  ]) {
    await tab.drop(name, bytes);
    await tab.line(words);
  }
  await tab.frames(5);
  await tab.shoot("refusals");
  assert.deepEqual(await tab.files(), ["ron_configs/personalities/mine.ron"]);
  assert.match(String(await tab.read("ron_configs/personalities/mine.ron")), /period: 2/);
  assert.deepEqual(tab.faults, []);
});

test("a browser with no WebGL2 is told so", async (context) => {
  const browser = await profile(context);
  await browser.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await says(await Tab.open(browser), "#status", "no WebGL2");
});

test("a game that stops says why, in plain text", async (context) => {
  const browser = await profile(context);
  for (const [words, fail] of [
    ["taken the graphics away", () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()],
    ["stopped on an error. Reload the page, and look under Load a save. (<b>trap</b>)", () => void setTimeout(() => {
      throw new WebAssembly.RuntimeError("<b>trap</b>");
    })],
  ]) {
    const tab = await (await Tab.open(browser)).ready();
    await tab.page.evaluate(fail);
    await says(tab, "#status", words);
    await tab.page.close();
  }
});

test("with storage blocked the game says so and runs, and a second tab waits for the first", async (context) => {
  const browser = await profile(context);
  await browser.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const first = await (await Tab.open(browser)).ready();
  await says(first, "#warning", "blocks storage");
  await first.shoot("blocked");
  const second = await Tab.open(browser);
  await says(second, "#status", "another tab");
  await first.page.close();
  await second.ready();
});

test("a browser whose storage is full is told so", async (context) => {
  const browser = await profile(context);
  const session = await browser.newCDPSession(await browser.newPage());
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(ADDRESS).origin, quotaSize: 100_000 });
  const tab = await (await Tab.open(browser)).ready();
  await tab.drop("large.ron", `(units: (period: 3)) // ${randomBytes(1 << 20).toString("base64")}`);
  await says(tab, "#warning", "storage is full");
  assert.deepEqual(await tab.files(), ["ron_configs/personalities/large.ron"], "it can still be downloaded");
});
