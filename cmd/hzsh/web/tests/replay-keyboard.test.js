// The 3D page, by keyboard. What is expected follows from the scripts in replay-scenes.js.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertAccessible, tabTo } from "./browser.js";
import { scene } from "./replay-scenes.js";
import { assertShows, assertTextIsBacked, cameraOf, open, press } from "./replay.js";

const hasFocus = (page, selector) => page.locator(selector).evaluate((element) => element.matches(":focus"));

test("the view", async (t) => {
  const page = await open(t, scene("totem"));

  await t.test("the keyboard orbits, pans, zooms and resets", async () => {
    await tabTo(page.locator("#stage"));
    await assertShows(page, "#keys", "orbit");
    await assertTextIsBacked(page);
    await assertAccessible(page);
    const first = await cameraOf(page);
    const moves = [["d", "a", "yaw"], ["w", "s", "pitch"], ["-", "+", "radius"], ["Shift+ArrowRight", "Shift+ArrowLeft", 0], ["Shift+ArrowUp", "Shift+ArrowDown", 1]];
    for (const [more, less, what] of moves) {
      const measure = (camera) => camera[what] ?? camera.target[what];
      await press(page, more);
      assert.ok(measure(await cameraOf(page)) > measure(first), more);
      await press(page, less, less);
      assert.ok(measure(await cameraOf(page)) < measure(first), less);
      await press(page, "0");
      assert.deepEqual(await cameraOf(page), first);
    }
    await press(page, "Control+a");
    assert.deepEqual(await cameraOf(page), first);
  });

  await t.test("the keyboard works the toolbar and the cut", async () => {
    await tabTo(page.locator("[value=keep]"));
    await press(page, "ArrowRight", "Tab", "Space");
    assert.ok(await page.isChecked("[value=cut]"));
    assert.ok(!(await page.isChecked("#markers")));
    await tabTo(page.locator("#top"));
    await press(page, "ArrowDown", "ArrowDown", "ArrowLeft");
    await assertShows(page, "#top-value", "y 65");
    await assertShows(page, "#now", "2 of 3");
    await tabTo(page.getByRole("button", { name: "Move the cut" }));
    await press(page, "Enter");
    await assertShows(page, "#top-value", "y 66");
    assert.ok(await hasFocus(page, "#stage"));
  });
});

test("the keyboard selects a block, goes through its history and closes it", async (t) => {
  const page = await open(t, scene("beside"));
  await tabTo(page.locator("#stage"));
  await press(page, "Enter");
  await assertShows(page, "#inspector", "oak_log", "at 9,65,8");
  await press(page, "ArrowUp", "ArrowUp");
  await assertShows(page, "#inspector", "gold_block", "at 9,67,8");

  await tabTo(page.getByRole("button", { name: "before the run" }));
  await press(page, "Enter");
  await assertShows(page, "#now", "before any of 3 writes");
  await press(page, "Tab", "Enter");
  await assertShows(page, "#now", "3 of 3");
  await press(page, "Escape");
  assert.ok(await page.isHidden("#inspector"));
  assert.ok(await hasFocus(page, "#stage"));
});

test("the keyboard chooses, opens and closes the rows of the trace", async (t) => {
  const page = await open(t, scene("shifted"), PHONE);
  const assertChosen = async (text) => assertShows(page, `#${await page.getAttribute("#tree", "aria-activedescendant")}.current`, text);
  await tabTo(page.getByRole("button", { name: "Trace" }));
  await press(page, "Enter");
  await tabTo(page.locator("#tree"));
  await press(page, "ArrowDown", "ArrowDown");
  await assertChosen("offset");
  await assertShows(page, "#now", "before any");
  await press(page, "End");
  await assertChosen("write gold_block");
  await assertShows(page, "#now", "3 of 3");
  await assertAccessible(page);

  await press(page, "ArrowLeft");
  await assertChosen("block_column");
  await press(page, "ArrowLeft");
  assert.equal(await page.locator(".row.write").count(), 0);
  await press(page, "ArrowRight", "End");
  await assertChosen("write gold_block");
  await press(page, "Home");
  await assertChosen("placed_feature");
});

test("the replay's keys work after a click on any control", async (t) => {
  const page = await open(t, scene("totem"));
  for (const control of ["label:has([value=cut])", "label:has(#markers)", "#reset", "#forward", "summary", ".row.current"]) {
    await page.locator(control).first().click();
    const checked = () => page.locator("nav input").evaluateAll((inputs) => inputs.map((input) => input.checked));
    const before = await checked();
    await page.keyboard.press("ArrowLeft");
    assert.match(await page.innerText("#now"), /^2 of 3/, control);
    await page.keyboard.press("Space");
    await assertShows(page, "#now", "3 of 3");
    assert.deepEqual(await checked(), before, control);
  }
});
