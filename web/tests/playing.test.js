import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { profile, Tab } from "./driver.js";
import { freshStore, inWasm, natively } from "./headless.js";

const POINTER = "The pointer";

/** The match in a stored save. */
async function saved(tab, name) {
  freshStore().write("it.save", new Uint8Array(await tab.read(`saves/${name}.save`)));
  return inWasm("match --resume it.save --ticks 1");
}

async function stepsAreDone(tab, steps) {
  await tab.until(`${steps} steps are done`, async () => {
    await tab.press("F5");
    await tab.frames(10);
    return (await saved(tab, "quick")).objectives.filter((it) => !it.optional && it.result === "met").length >= steps;
  });
}

test("a new player wins the first mission, across a reload, and its replay verifies on the desktop", async (context) => {
  const began = performance.now();
  const browser = await profile(context);
  await browser.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...times) {
      const peak = this.context.state === "running" ? Math.max(...this.buffer.getChannelData(0)) : 0;
      globalThis.loudest = Math.max(globalThis.loudest ?? 0, peak);
      start.apply(this, times);
    };
  });
  const tab = await (await Tab.open(browser)).ready();
  context.diagnostic(`the menu showed after ${((performance.now() - began) / 1000).toFixed(1)} s`);
  await tab.click("Campaign");
  await tab.place("Begin");
  await tab.shoot("campaign");
  for (const control of ["Begin", POINTER, POINTER]) await tab.click(control);
  await tab.press("Equal", "Equal", "Equal");
  await stepsAreDone(tab, 2);
  await tab.click(POINTER);
  const [x, y] = await tab.place(POINTER);
  await tab.clickAt(x - 62, y);
  await stepsAreDone(tab, 4);
  await tab.shoot("mission");
  assert.ok((await tab.page.evaluate(() => globalThis.loudest)) > 0.01, "it makes sound");

  await tab.reload();
  await tab.shoot("menu");
  for (const control of ["Load a save", "quick", POINTER, POINTER]) await tab.click(control);
  await tab.press("Space", "Equal", "Equal", "Equal", "Equal");
  await tab.line("the mission is decided: Won");
  await tab.place("Next mission");
  await tab.shoot("won");
  await tab.reload();
  assert.match(String(await tab.read("record.ron")), /wins: 1/);

  const replay = (await tab.files()).find((path) => path.endsWith("-2.replay"));
  await tab.click("Your files");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click(`Download ${replay}`)]);
  await tab.shoot("files");
  assert.equal(natively(`replay ${await download.path()} --verify`).end, "objective");
  assert.deepEqual(tab.faults, []);
});

test("a personality is typed in during a match, and a closed tab keeps it and the match", async (context) => {
  const storage = await profile(context);
  const tab = await (await Tab.open(storage, "#map=skirmish&players=human:stoic,rusher&seed=3")).ready();
  await tab.line("match is ready");
  await tab.press("Space", "F6");
  await tab.click("Text");
  await tab.place("The text");
  await tab.clickAt(200, 400);
  await tab.press("Control+a");
  await tab.type("(units: (fear: (worker_flees: 700)))");
  await tab.place("The text's error");
  await tab.shoot("studio-error");
  await tab.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Backspace");
  await tab.click("Save");
  await tab.line("the studio wrote ron_configs/personalities/steady.ron");
  await tab.shoot("studio");
  // As on a slow machine, where a frame lasts longer than a closing tab is given.
  await tab.page.evaluate(function dawdle() {
    for (const end = Date.now() + 600; Date.now() < end; );
    requestAnimationFrame(dawdle);
  });
  await tab.page.close({ runBeforeUnload: true });

  const next = await (await Tab.open(storage)).ready();
  assert.match(String(await next.read("ron_configs/personalities/steady.ron")), /worker_flees: 70\)/);
  const { ticks, sandbox } = await saved(next, "autosave");
  assert.ok(ticks > 0 && sandbox);
  for (const control of ["Load a save", "autosave"]) await next.click(control);
  await next.line("loaded saves/autosave.save");
  await next.press("Space");
  await next.frames(20);

  // Headless Chromium hides no tab by itself.
  await next.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await next.frames(20);
  await next.press("F5");
  const [hidden, later] = [(await saved(next, "autosave")).ticks, (await saved(next, "quick")).ticks];
  assert.ok(hidden > ticks && later === hidden, `${ticks}, ${hidden}, ${later}`);
  assert.deepEqual([...tab.faults, ...next.faults], []);
});

test("a picked personality goes into a link, and a dropped replay plays", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "moodswarm-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const text = '(extends: "hothead", name: "Berserker", units: (fear: (warrior_retreats: 100)))';
  writeFileSync(join(folder, "Berserker.ron"), text);
  const sender = await (await Tab.open(await profile(context, { permissions: ["clipboard-read", "clipboard-write"] }))).ready();
  await sender.click("Your files");
  const [picker] = await Promise.all([sender.page.waitForEvent("filechooser"), sender.click("Add a file")]);
  await picker.setFiles(join(folder, "Berserker.ron"));
  await sender.line("Added the personality berserker.ron");
  await sender.press("Escape");
  for (const control of ["Play", "Personality 1", "Berserker", "Copy a link"]) await sender.click(control);
  await sender.shoot("lobby");
  const link = new URL(await sender.page.evaluate(() => navigator.clipboard.readText()));
  await sender.page.close();

  const tab = await (await Tab.open(await profile(context, { deviceScaleFactor: 1.5 }), link.hash)).ready();
  await tab.line("The personality berserker is now one of yours");
  assert.match(String(await tab.read("ron_configs/personalities/berserker.ron")), /warrior_retreats: 100/);
  await tab.place("Menu");
  await tab.shoot("link");
  await tab.page.setViewportSize({ width: 900, height: 640 });
  const size = () => tab.page.evaluate(() => ["width", "height"].map((it) => document.querySelector("canvas")[it]));
  await tab.until("the canvas follows the page and its scale", async () => String(await size()) === "1350,960");

  natively("match --scenario pincer --record desktop.replay", folder);
  await tab.drop("desktop.replay", readFileSync(join(folder, "desktop.replay")));
  await tab.line("loaded replays/desktop.replay");
  await tab.frames(30);
  await tab.shoot("replay");
  assert.deepEqual([...sender.faults, ...tab.faults], []);
});

test("a map is made and saved, and a story's hero answers typed advice", async (context) => {
  const tab = await (await Tab.open(await profile(context))).ready();
  for (const control of ["Editor", "Generated land", "New map"]) await tab.click(control);
  await tab.place("Play it");
  await tab.clickAt(600, 350);
  await tab.press("Control+s");
  await tab.place("Its name");
  await tab.type("pond");
  await tab.press("Enter");
  await tab.frames(5);
  await tab.shoot("editor");
  await tab.reload();
  assert.deepEqual(await tab.files(), ["maps/pond.ron"]);

  await tab.click("Counsel mode");
  await tab.frames(5);
  // The first story's Play.
  await tab.clickAt(98, 176);
  await tab.frames(5);
  await tab.press("Enter");
  await tab.line("the story begins");
  await tab.press("Equal", "Equal", "Equal", "Equal", "Equal");
  await tab.line("the hero asks");
  await tab.click("The advice field");
  await tab.type("tell your mum");
  await tab.press("Enter");
  await tab.line("the hero answers");
  await tab.shoot("story");
  assert.deepEqual(tab.faults, []);
});
