// The user's files. Expected reports and pictures are those of the native hzsh.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { PHONE } from "./browser.js";
import { downloaded, drop, evaluate, field, goTo, idle, native, outputOf, press, reference, run, scratch, scratchFile, served, visit, wordsOf, write, zipOf } from "./site.js";

const jar = zipOf(reference("vanilla", "26.3"), "26.3.jar");
const GAME = ["--vanilla", "26.3.jar"];

const latest = (page) => page.locator("#log > .transcript").last();
const row = (page, name) => page.locator("#files li", { has: page.getByText(name, { exact: true }) });

async function assertShows(page, expected) {
  await idle(page);
  assert.ok(expected.length > 20);
  const shown = wordsOf(await latest(page).innerText());
  assert.ok(shown.includes(wordsOf(expected)), `got\n${shown}\nwant in it\n${wordsOf(expected)}`);
}

/** Writes a pack of one ore, with the game's data, and returns its folder. */
function writePack(name) {
  const source = `
load("@std/placement.star", "underground")
load("@std/rock.star", "ore")
pack = packs.new("lab")
pack.add_to_biomes(pack.add("chalk", underground(3, 30, 60) | ore("calcite", 24)), ["forest"], "underground_ores")
pack.add("spare", features.simple_block("melon"))
pack.write("${name}")`;
  native("run", ...GAME, "-c", source);
  return join(scratch, name);
}

test("with the jar and a folder dropped on it, the page checks, places, explains and generates", async (t) => {
  const page = await visit(t);
  const loaded = [...GAME, "--pack", "lab"];
  served.length = 0;
  await drop(page, jar, writePack("lab"));
  await page.getByRole("heading", { name: "Check lab" }).waitFor();
  await assertShows(page, native("check", "lab", "--notes", ...GAME));
  assert.match(await row(page, "26.3.jar").innerText(), /The game's data for 26.3/);

  assert.equal(await page.locator("#feature-list option").first().innerText(), "lab:chalk");
  await page.getByRole("searchbox").fill("chalk");
  await field(page, "Seed").fill("five");
  await press(page, "Place");
  await assertShows(page, native("place", "lab:chalk", "--seed", "five", "--view", "none", ...loaded));
  await latest(page).getByRole("img", { name: /calcite/ }).waitFor();
  await press(page, "Explain");
  await assertShows(page, native("explain", "lab:chalk", "--seed", "five", ...loaded));
  await press(page, "Show JSON");
  await assertShows(page, '"type": "minecraft:in_square"');

  await press(page, "Generate");
  native("run", ...loaded, "-c", 'show(worlds.generate(3).decorate("-2..2,-2..2", settle=True), out="land.png")');
  await latest(page).getByRole("img").waitFor();
  assert.deepEqual((await downloaded(page, () => press(page, "Download PNG"))).bytes, readFileSync(join(scratch, "land.png")));
  await press(page, "Map the biomes");
  await page.getByRole("img", { name: /^map of biomes at the surface: overworld, seed 3; \w+ \d+%/ }).waitFor();

  assert.deepEqual([...new Set(served)], ["GET worker.js"], "nothing is sent anywhere");
});

test("a pack can be edited and downloaded, and is kept until it is removed", async (t) => {
  const page = await visit(t, PHONE, "#packs");
  await page.locator("#folder-input").setInputFiles(writePack("edited"));
  await page.getByRole("heading", { name: "Check edited" }).waitFor();
  await goTo(page, "Script");
  await run(page, 'pack = packs.open("edited")\npack.add("lab:spare", features.simple_block("pumpkin"))\npack.save()');

  await goTo(page, "Packs");
  await page.reload();
  const { name, bytes } = await downloaded(page, () => press(row(page, "edited"), "Download edited"));
  assert.equal(name, "edited.zip");
  assert.match(Buffer.from(unzipSync(bytes)["data/lab/worldgen/feature/spare.json"]).toString(), /pumpkin/);
  assert.match(await evaluate(page, "packs.loaded()"), /\["edited"\]$/);
  await page.getByRole("checkbox", { name: "Use edited" }).uncheck();
  assert.match(await evaluate(page, "packs.loaded()"), /\[\]$/);
  await press(page, "Remove edited");
  assert.match(await evaluate(page, 'files.exists("edited")'), /False$/);
});

test("a real pack's zip is checked, and a file that is no pack is refused by name", async (t) => {
  const page = await visit(t, PHONE, "#packs");
  await page.locator("#files-input").setInputFiles(scratchFile("<b>broken.zip", "not a zip"));
  await page.getByText(/error: <b>broken.zip: .*zip/).waitFor();
  assert.equal(await page.getByRole("checkbox").count(), 0);

  await page.locator("#files-input").setInputFiles(zipOf(reference("packs", "carrotcore"), "carrotcore.zip"));
  await page.getByRole("heading", { name: "Check carrotcore.zip" }).waitFor();
  await assertShows(page, native("check", "carrotcore.zip", "--notes").split("\n").at(-2));
  assert.doesNotMatch(await outputOf(page), /--vanilla/);
  await press(page, "Generate");
  await page.getByRole("img", { name: "25 decorated chunks" }).waitFor();
});

test("a file whose opening was stopped can be opened again", async (t) => {
  const page = await visit(t);
  await write(page, "Script", "while True: pass");
  await press(page, "Run");
  await drop(page, jar);
  await row(page, "26.3.jar").waitFor();
  await press(page, "Stop");
  await press(page, "Open 26.3.jar");
  await page.getByRole("checkbox", { name: "Use 26.3.jar", checked: true }).waitFor();
});

test("every example runs", async (t) => {
  const page = await visit(t);
  await drop(page, jar);
  await row(page, "26.3.jar").getByRole("checkbox", { checked: true }).waitFor();
  await goTo(page, "Script");
  const names = readdirSync(join(import.meta.dirname, "../../../../examples")).filter((name) => name.endsWith(".star"));
  assert.deepEqual(await page.locator("#script-list option").allTextContents(), names);
  for (const name of names) {
    await page.locator("#script-list").selectOption(name);
    await press(page, "Run");
    await idle(page);
    assert.equal(await page.locator("#log .failure, #log .notice").count(), 0, await outputOf(page));
    assert.doesNotMatch(await outputOf(page), /FAIL|needs the game's data/);
  }
});
