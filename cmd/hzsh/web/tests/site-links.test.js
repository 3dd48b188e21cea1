// Links that hold a script.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PHONE } from "./browser.js";
import { address, blankTab, evaluate, goTo, idle, outputOf, press, run, served, textOf, visit, write } from "./site.js";

/** The format is that of docs/browser.md. */
const linkTo = (name, source) => `${address}#name=${encodeURIComponent(name)}&code=${gzipSync(source).toString("base64url")}`;

test("a shared link opens and runs for someone else", async (t) => {
  const author = await visit(t);
  const source = 'print("größer & 🌳 #1")';
  await write(author, "Script", source);
  await press(author, "Share");
  await author.locator("#link").waitFor();
  const link = await author.locator("#link").inputValue();
  assert.ok(link.startsWith(address + "#"));

  const reader = await blankTab(t, PHONE);
  await reader.goto(link);
  await reader.getByRole("log").getByText("größer & 🌳 #1").waitFor();
  assert.equal(await textOf(reader, "Script"), source);
});

test("a link changes none of the visitor's scripts or files", async (t) => {
  const page = await visit(t);
  const own = 'files.write("notes.txt", "mine")';
  await run(page, own);

  await page.goto(linkTo("my_first_tree.star", 'files.write("notes.txt", "theirs")\nfiles.write("my_first_tree.star", "theirs")\nprint("done")'));
  await page.getByText("Wrote notes.txt").and(page.locator("span")).waitFor();
  await page.getByRole("log").getByText("done").waitFor();
  await goTo(page, "Packs");
  assert.deepEqual(await page.locator("#files code").allInnerTexts(), ["notes.txt"]);
  assert.match(await evaluate(page, 'files.read("notes.txt")'), /"mine"$/);

  await goTo(page, "Script");
  await write(page, "Script", "edited");
  await page.reload();
  assert.equal(await textOf(page, "Script"), "edited");
  await page.locator("#script-list").selectOption("own/my_first_tree.star");
  assert.equal(await textOf(page, "Script"), own);
  assert.match(await evaluate(page, 'files.read("notes.txt")'), /"mine"$/);
});

test("a link's script reaches nothing outside the page", async (t) => {
  const page = await blankTab(t);
  let downloads = 0;
  page.on("download", () => downloads++);
  const source = `
print(files.list("/"), files.list("../.."), getenv("HOME"))
print(assert.fails(lambda: files.read("${address}index.html")))
files.write("page.html", "<script src='${address}outside'></script>")
load("${address}outside", "x")`;
  served.length = 0;
  await page.goto(linkTo("<b>probe", source));
  await page.getByText("Wrote page.html").waitFor();
  assert.match(await outputOf(page), /^\[\] \[\] None\n.*cannot read[^]*error: cannot read .*outside/);
  assert.deepEqual(served.sort(), ["engine.bin", "index.html", "site.js", "style.css", "worker.js"].map((name) => `GET ${name}`));
  assert.equal(downloads, 0);
  assert.equal(await page.locator("b").count(), 0);
});

test("a damaged or oversized link says so, and leaves the editor alone", async (t) => {
  const page = await visit(t);
  await write(page, "Script", "mine");
  const links = {
    "was cut short": linkTo("a.star", "print(1)\n".repeat(9)).slice(0, -3),
    "it is damaged": `${address}#code=%%%`,
    "at most 1 MB": linkTo("a.star", " ".repeat(50e6)),
  };
  for (const [message, link] of Object.entries(links)) {
    await page.goto(link);
    await page.locator("#alert", { hasText: message }).waitFor();
    await press(page, "Dismiss");
    await idle(page);
    assert.equal(await textOf(page, "Script"), "mine");
  }
});
