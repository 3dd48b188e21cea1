// The editor, the prompt and the output. Expected files are those of the native hzsh.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { address, blankTab, downloaded, drop, evaluate, field, idle, native, outputOf, press, run, scratch, scratchFile, textOf, visit, write } from "./site.js";

const nativeFile = (name) => readFileSync(join(scratch, name));

test("the editor completes, helps and marks mistakes", async (t) => {
  const page = await visit(t);
  const option = (name) => page.getByRole("option", { name, exact: true }).waitFor();
  await write(page, "Script", "features");
  await page.keyboard.type(".simple_b");
  await option("simple_block");
  await page.keyboard.press("Tab");
  await page.keyboard.type('("cornfl');
  await option("cornflower");
  await page.keyboard.press("Tab");
  assert.equal(await textOf(page, "Script"), 'features.simple_block("cornflower');

  await page.locator("#editor-help", { hasText: "features.simple_block(to_place" }).waitFor();
  await page.keyboard.press("F1");
  await page.getByRole("log").getByText("schedule_tick").first().waitFor();

  await write(page, "Script", 'print("🌳", wrold)');
  await page.locator(".cm-lintRange-error", { hasText: /^wrold$/ }).waitFor();
  await page.keyboard.press("F8");
  await page.getByText("undefined: wrold; did you mean world?").waitFor();

  assert.match(await run(page, "def f():\n    return [1][3]\nf()"), /my_first_tree.star:2:15 in f[^]*out of range/);
  await page.locator(".cm-line:nth-child(2) .cm-lintRange-error").waitFor();
  await run(page, "1");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

test("the prompt has the script's variables, takes blocks, and remembers", async (t) => {
  const page = await visit(t);
  await run(page, "n = 6");
  await field(page, "Prompt").focus();
  await page.keyboard.type('def f(x):\ny = "(" # [\nreturn x * n\n\nf(\n7)\n');
  await idle(page);
  assert.match(await outputOf(page), /\.\.\. {5}return x \* n\n[^]*\n42$/);
  assert.match(await evaluate(page, "f(None)"), /unknown binary op/);

  await page.reload();
  await field(page, "Prompt").press("ArrowUp");
  assert.equal(await textOf(page, "Prompt"), "f(None)");
});

test("pictures, structures and packs download as the native hzsh writes them", async (t) => {
  const page = await visit(t);
  const source = 'load("@std/tree.star", "tree")\nrun = world.place(tree("spruce"), at=(8, 70, 8))\n';
  native("-c", source + 'show(run, out="tree.png")\nrun.export("tree.nbt")\nrun.export("tree.schem")');
  await run(page, source + "show(run)\nworld.fill((0, 60, 0), (15, 90, 15), 'stone')");
  for (const [label, name] of [["PNG", "tree.png"], ["Structure", "tree.nbt"], ["Schematic", "tree.schem"]]) {
    assert.deepEqual((await downloaded(page, () => press(page, `Download ${label}`))).bytes, nativeFile(name), label);
  }

  const building = 'pack = packs.new("lab")\npack.add("melon", modifiers.in_square() | features.simple_block("melon"))\npack.write("lab.zip")\n_ = pack.write("lab")';
  native("-c", building);
  await run(page, building);
  await run(page, building); // which replaces both
  assert.deepEqual((await downloaded(page, () => press(page, "Download lab.zip"))).bytes, nativeFile("lab.zip"));
  const folder = unzipSync((await downloaded(page, () => press(page, "Download lab"))).bytes);
  for (const path of ["pack.mcmeta", "data/lab/worldgen/placed_feature/melon.json"]) assert.deepEqual(Buffer.from(folder[path]), nativeFile(`lab/${path}`));
});

test("charts, maps and the replay stand in the output", async (t) => {
  const page = await visit(t);
  await run(page, 'chart({"a": 3, "b": 1})\nshow(world)\nworld.set((8, 70, 8), "gold_block")\nworlds.preset("hills").map("heights")');
  assert.deepEqual(await page.locator(".chart tbody tr").allInnerTexts(), ["a\t3", "b\t1"]);
  const [long, short] = await page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth));
  assert.equal(Math.round(long / short), 3);
  await page.getByRole("img", { name: /^map of heights/ }).waitFor();

  native("-c", 'show(world, out="world.png")');
  const { bytes } = await downloaded(page, () => press(page.locator("figure").nth(1), "Download PNG"));
  assert.deepEqual(bytes, nativeFile("world.png"), "a picture keeps the world as it was shown");
  await press(page, "3D replay");
  await page.frameLocator("iframe").getByRole("heading", { name: "world" }).waitFor();
  await press(page, "3D replay");
  assert.equal(await page.locator("iframe").count(), 0);
});

test("scripts survive a reload, and can be named, loaded, tested and deleted", async (t) => {
  const page = await visit(t);
  const chooser = page.getByRole("combobox", { name: "Open a script or an example" });
  await write(page, "Script", "SIZE = 9");
  await press(page, "More for this script");
  await field(page, "Name").fill("my sizes");
  await press(page, "New script");
  await field(page, "Name").fill("size_test");
  await write(page, "Script", 'load("my_sizes.star", "SIZE")\ndef test_good(): assert.eq(SIZE, 9)\ndef test_bad(): assert.eq(SIZE, 8)');

  await page.reload();
  await press(page, "Run");
  await page.getByText("1 passed, 1 failed, 0 skipped").waitFor();
  await press(page, "More for this script");
  assert.equal((await downloaded(page, () => press(page, "Download this script"))).name, "size_test.star");
  await field(page, "Name").fill("my_sizes");
  await field(page, "Name").press("Enter");
  assert.equal(await chooser.inputValue(), "own/my_sizes_2.star");
  await press(page, "Delete");
  assert.equal(await textOf(page, "Script"), "SIZE = 9");

  await drop(page, scratchFile("my_sizes.STAR", "\ufeffprint(args)\r\nprint('é')\r\n"));
  await page.locator("#script-list option:checked", { hasText: "my_sizes_2.star" }).waitFor({ state: "attached" });
  await field(page, "Arguments").fill('a --b="c d"');
  await press(page, "Run");
  await page.getByText('["a", "--b=c d"]').waitFor();
  await chooser.selectOption("example/first_tree.star");
  assert.match(await textOf(page, "Script"), /cherry/);
});

test("two tabs keep each other's work", async (t) => {
  const page = await visit(t);
  await write(page, "Script", "one");
  const other = await page.context().newPage();
  await other.goto(address);
  await press(other, "More for this script");
  await field(other, "Arguments").fill("kept");
  await write(other, "Script", "two");
  await field(page, "Script").getByText("two").waitFor();
  assert.equal(await run(page, "args"), '["kept"]');

  await run(other, 'files.write("note.txt", "from the other tab")');
  await page.locator("#files code", { hasText: "note.txt" }).waitFor({ state: "attached" });
  assert.match(await evaluate(page, 'files.read("note.txt")'), /"from the other tab"$/);
});

test("a script keeps its name where there is no room for a new one", async (t) => {
  const page = await blankTab(t);
  await page.goto(address + "#script");
  await write(page, "Script", "precious");
  await page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.filler = filler + "x".repeat(size);
        filler = localStorage.filler;
      } catch {
        continue;
      }
    }
  });
  await press(page, "More for this script");
  await field(page, "Name").fill("a_name_that_is_longer_than_the_old");
  await field(page, "Name").press("Enter");
  await page.locator("#alert", { hasText: "storage is full" }).waitFor();
  await page.reload();
  assert.equal(await textOf(page, "Script"), "precious");
});

test("work that was stored in format 1 opens, and a later format is left alone", async (t) => {
  const page = await blankTab(t);
  const later = '{"format":2,"text":"later"}';
  await page.goto(address + "#help");
  await page.evaluate((items) => Object.assign(localStorage, items), {
    "hzsh/script/old.star": '{"source":"print(1)","args":"x","format":1}',
    "hzsh/script/script.star": later,
    "hzsh/open/": '{"name":"old.star","isExample":false,"format":1}',
    "hzsh/finished/trees": '{"format":1}',
  });
  await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const shelf = (await done(indexedDB.open("hzsh"))).transaction("shelf", "readwrite").objectStore("shelf");
    shelf.put({ identity: null, isInUse: false, rank: 1, format: 1 }, ["facts", "old"]);
    await done(shelf.put(new Map([["old/a.txt", new TextEncoder().encode("stored")]]), ["files", "old"]));
  });
  await page.goto(address);
  assert.equal(await textOf(page, "Script"), "print(1)");
  assert.match(await evaluate(page, 'files.read("old/a.txt")'), /"stored"$/);
  assert.equal(await page.locator("#course-progress").textContent(), "1 of " + (await page.locator("#lessons li").count()) + " done");
  await press(page, "More for this script");
  await press(page, "New script");
  assert.equal(await page.evaluate(() => localStorage["hzsh/script/script.star"]), later);
});

test("a browser that stores nothing says so, and still runs", async (t) => {
  const page = await blankTab(t);
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }));
  await page.goto(address);
  assert.equal(await run(page, "6 * 7"), "42");
  assert.match(await page.locator("#alert").innerText(), /will not store your work/);
});

test("an engine that does not arrive is reported", async (t) => {
  const page = await blankTab(t);
  await page.route(/engine\.bin/, (route) => route.fulfill({ body: "<p>Sign in to this network</p>" }));
  await page.goto(address);
  await page.locator("#alert", { hasText: "hzsh could not be loaded" }).waitFor();
  assert.match(await run(page, "1"), /could not be loaded/);
});

test("Stop, endless output and exhausted memory lose no script", async (t) => {
  const page = await visit(t);
  await run(page, 'files.write("kept.txt", "still here")');
  const endless = 'stats(features.simple_block("melon"), worlds.preset("hills"), chunks=100000)';
  await write(page, "Script", endless);
  await press(page, "Run");
  await page.locator("#count", { hasText: /^[\d,]+ of 100,000 chunks$/ }).waitFor();
  await press(page, "Stop");
  assert.match(await outputOf(page), /Stopped\. Your scripts and files are kept/);
  assert.equal(await textOf(page, "Script"), endless);

  await write(page, "Script", "while True: print('again')");
  await press(page, "Run");
  await page.getByText("The rest of this output is left out").waitFor();
  assert.equal(await run(page, "'Run stops the run before it'"), '"Run stops the run before it"');

  assert.match(await run(page, "def f(n): return f(n + 1)\nf(0)"), /is the recursion endless/);
  const greedy = 'held = []\nwhile True: held.append("x" * (1 << 29))';
  assert.match(await run(page, greedy), /ran out of memory/);
  assert.match(await evaluate(page, 'files.read("kept.txt")'), /still here/);

  await page.reload();
  assert.equal(await textOf(page, "Script"), greedy);
  await idle(page);
  assert.equal(await outputOf(page), "", "a reload does not run it again");
});

test("text from a script stays text", async (t) => {
  const page = await visit(t);
  const markup = "<img src=x onerror=alert(1)><b>";
  const text = await run(page, `M = "${markup}"\nprint(M, "\\x1b[31m")\nchart({M: 1})\nfiles.write(M + ".html", M)\nfail(M)`);
  assert.ok(text.startsWith(`${markup} \\x1b[31m`));
  assert.equal(text.split(markup).length - 1, 4);
  assert.equal(await page.locator("img[src=x], b").count(), 0);
});
