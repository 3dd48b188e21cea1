// Every screen at both sizes, and the main uses by keyboard alone.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, DESKTOP, PHONE, tabTo } from "./browser.js";
import { address, blankTab, downloaded, field, goTo, idle, outputOf, press, reference, run, visit, write, zipOf } from "./site.js";

const SIZES = { "1280 px": DESKTOP, "360 px": PHONE };
const pack = zipOf(reference("packs", "carrotcore"), "carrotcore.zip");

/** Returns how much of an element's height is in the window, from 0 to 1. */
const shareInView = (locator) => locator.evaluate((element) => {
  const { top, bottom, height } = element.getBoundingClientRect();
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / height;
});

async function assertSound(page) {
  const tooWide = await page.evaluate((width) => {
    const controls = [...document.querySelectorAll("button, input, select, a")].filter((each) => each.checkVisibility());
    const outside = controls.filter((each) => each.getBoundingClientRect().right > width).map((each) => each.outerHTML);
    return document.documentElement.scrollWidth > width ? ["the page", ...outside] : outside;
  }, page.viewportSize().width);
  assert.deepEqual(tooWide, []);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await assertAccessible(page);
  }
}

for (const [name, size] of Object.entries(SIZES)) {
  test(`a first visit shows a tree and its script before the engine has come, at ${name}`, async (t) => {
    const page = await blankTab(t, size);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(/engine\.bin/, (route) => held.then(() => route.continue()));
    await page.goto(address);
    assert.match(await field(page, "Script").innerText(), /tree\("cherry"\)/);
    assert.equal(await shareInView(field(page, "Script")), 1);
    assert.ok((await shareInView(page.getByRole("img", { name: /cherry tree/ }))) > 0.8);
    await assertSound(page);

    release();
    await page.getByRole("img", { name: /\d+ cherry_leaves, \d+ cherry_log/ }).waitFor();
    await idle(page);
    assert.equal(await page.getByRole("img").count(), 1);
  });

  test(`every screen fits and passes axe, at ${name}`, async (t) => {
    const page = await visit(t, size);
    await press(page, "3D replay");
    await page.frameLocator("iframe").getByRole("button", { name: "Play" }).waitFor();
    await press(page, "More for this script");
    await press(page, "Share");
    await assertSound(page);
    await run(page, 'chart(ints.uniform(1, 4))\nshow(world.map("heights"))\nfiles.write("a.txt", "a")\nhelp(show)\nworld.plaec()');
    await press(page, "Full size");
    await assertSound(page);
    await write(page, "Script", "world");
    await page.keyboard.type(".");
    await page.getByRole("listbox", { name: "Completions" }).waitFor();
    await assertSound(page);

    await goTo(page, "Course");
    await assertSound(page);
    await page.getByRole("link", { name: /Trees/ }).click();
    for (const button of ["Check my answer", "Hint", "Solution"]) await press(page, button);
    await page.getByText("Not yet.").waitFor();
    await assertSound(page);

    await goTo(page, "Packs");
    await page.locator("#files-input").setInputFiles(pack);
    await page.getByText(/\d+ errors?, /).waitFor();
    await assertSound(page);
    await goTo(page, "Help");
    await assertSound(page);
  });

  test(`the keyboard alone does it all, at ${name}`, async (t) => {
    const page = await visit(t, size);
    const { keyboard } = page;
    const use = async (role, name, key = "Tab") => {
      await tabTo(page.getByRole(role, { name, exact: true }).last(), key);
      if (role !== "textbox") await keyboard.press("Enter");
    };
    const retype = async (name, text) => {
      await use("textbox", name);
      await keyboard.press("ControlOrMeta+a");
      await keyboard.type(text);
    };

    await retype("Script", "while True: pass");
    await keyboard.press("ControlOrMeta+Enter");
    await use("button", "Stop");
    await page.getByText("Stopped.").waitFor();

    await retype("Script", 'show(features.simple_block("melon"))');
    await keyboard.press("ControlOrMeta+Enter");
    await use("button", "3D replay");
    await tabTo(page.frameLocator("iframe").getByRole("button", { name: "Play" }));
    const { name: saved } = await downloaded(page, () => use("button", "Download Structure", "Shift+Tab"));
    assert.match(saved, /\.nbt$/);
    await retype("Prompt", "6 * 7\n"); // which Tab reaches only through the frame
    await idle(page);
    assert.match(await outputOf(page), /42$/);

    await use("link", "Course", "Shift+Tab");
    await tabTo(page.getByRole("link", { name: /Providers/ }));
    await keyboard.press("Enter");
    await use("button", "Solution");
    const solution = await page.locator(".solution").innerText();
    await use("textbox", "Your answer", "Shift+Tab");
    await keyboard.insertText(solution);
    await use("button", "Check my answer");
    await page.getByText("Right.").waitFor();

    await use("link", "Packs", "Shift+Tab");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use("button", "Choose a zip or jar")]);
    await chooser.setFiles(pack);
    await page.getByText(/\d+ errors?, /).waitFor();
    await tabTo(page.getByRole("checkbox", { name: "Use carrotcore.zip" }));
    await keyboard.press("Space");
    await keyboard.press("Space"); // the list is laid out anew each time, and must keep the focus
    await tabTo(page.getByRole("listbox", { name: "Feature" }));
    await keyboard.press("ArrowDown");
    const chosen = await page.locator("#feature-list option:checked").innerText();
    await use("button", "Explain");
    await page.getByRole("heading", { name: `Explain ${chosen}` }).waitFor();
  });
}

test("the site has none of the game's files", () => {
  const names = readdirSync(process.env.HZSH_SITE).filter((name) => !name.startsWith("."));
  assert.deepEqual(names, ["engine.bin", "first.png", "index.html", "licences.txt", "replay.html", "site.js", "style.css", "worker.js"]);
  assert.match(readFileSync(join(process.env.HZSH_SITE, "licences.txt"), "utf8"), /@codemirror\/view\n\nMIT License/);
});
