// The 3D page in windows of each size, under fingers, and in a frame.
/* global hzsh */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, assertAccessible, newTab, tabTo } from "./browser.js";
import { scene } from "./replay-scenes.js";
import { assertNothingCutOff, assertShows, assertTextIsBacked, cameraOf, clickAt, countPixels, middleOf, open, press, settle, swipe, thumbOf, whereIs, within } from "./replay.js";

async function assertPresentable(page) {
  await assertNothingCutOff(page);
  await assertTextIsBacked(page);
  await assertAccessible(page);
}

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Checks the page of the scene wordy as it opens, and with the funnel, the trace and a block's panel in sight. */
async function tourPanels(page, check) {
  const { width, height } = page.viewportSize(), picture = await page.locator("#stage").boundingBox();
  assert.ok(picture.width * picture.height > 0.5 * width * height);
  await check(page);
  if (width < DESKTOP.viewport.width) {
    await page.getByRole("button", { name: "Funnel" }).click();
    await assertShows(page, "#funnel", "1 → 1");
    await check(page);
    await page.getByRole("button", { name: "Trace" }).click();
  }
  await page.fill("#time", "0");
  await press(page, "ArrowRight");
  await assertShows(page, "#tree .current", "write pale_oak_leaves[distance=5,persistent=true,waterlogged=false] at -1000000,65,-1000000");
  await check(page);
  await clickAt(page, middleOf([-1000000, 65, -1000000]));
  await assertShows(page, "#inspector", "pale_oak_leaves");
  await page.click("#back"); // so that the history has an entry still to come
  await check(page);
}

/** For each of the other states of the page, its scene and some text that shows it. */
const STATES = [
  ["ore", "#notices", "3 groups"],
  ["decoration", "#title", "4 decorated chunks"],
  ["still", "#title", "world"],
  ["failed", "#error", "<b>no</b>"],
];

for (const [name, size] of [["at 1280 × 800", DESKTOP], ["at 360 × 640, in the dark", { ...PHONE, colorScheme: "dark" }]]) {
  test(`every state is whole, legible and accessible ${name}`, async (t) => {
    const page = await open(t, scene("wordy"), size);
    await tourPanels(page, assertPresentable);
    for (const [state, selector, text] of STATES) {
      await page.evaluate((data) => hzsh.load(data), scene(state).data);
      await assertShows(page, selector, text);
      await assertPresentable(page);
    }
  });
}

test("at the sizes of the site's frames the picture has most of the room, and every panel is in reach", async (t) => {
  const page = await open(t, scene("wordy"), { viewport: { width: 620, height: 440 } });
  await tourPanels(page, assertNothingCutOff);
  await press(page, "Escape");
  await page.setViewportSize({ width: 330, height: 440 });
  await tourPanels(page, assertNothingCutOff);
});

test("on a phone", async (t) => {
  const page = await open(t, scene("totem"), PHONE);

  await t.test("the block's panel leaves the picture clear, and closes", async () => {
    const { x, y } = await whereIs(page, middleOf([8, 67, 8]));
    await page.touchscreen.tap(x, y);
    await assertShows(page, "#inspector", "gold_block");
    assert.ok(!overlap(await page.locator("#inspector").boundingBox(), await page.locator("#stage").boundingBox()));
    assert.ok((await countPixels(page, "gold")) > 500);
    await page.getByRole("button", { name: "Close" }).tap();
    assert.ok(await page.isHidden("#inspector"));
  });

  await t.test("a finger can work the timeline and the cut", async () => {
    assert.ok((await page.locator("#time").boundingBox()).width > 180);
    await swipe(page, [await within(page, "#time", 0.98, 0.5)], [await within(page, "#time", 0.35, 0.5)]);
    await assertShows(page, "#now", "1 of 3");
    for (const [down, level] of [[1, "y 62"], [0, "y 67"]]) {
      await swipe(page, [await thumbOf(page, "#top")], [await within(page, "#top", 0.5, down)]);
      await assertShows(page, "#top-value", level);
    }
  });

  await t.test("two fingers pan and zoom, and one orbits", async () => {
    const block = middleOf([8, 65, 8]), start = await whereIs(page, block), first = await cameraOf(page);
    const fingers = ({ x, y }, apart) => [{ x: x - apart / 2, y }, { x: x + apart / 2, y }];
    const assertBlockAt = async (want) => {
      const got = await whereIs(page, block);
      assert.deepEqual([got.x, got.y].map(Math.round), [want.x, want.y].map(Math.round));
    };
    const end = { x: start.x - 40, y: start.y + 80 };
    await swipe(page, fingers(start, 80), fingers(end, 80));
    await assertBlockAt(end);
    await swipe(page, fingers(end, 80), fingers(end, 160));
    await assertBlockAt(end);
    const { radius, yaw } = await cameraOf(page);
    assert.deepEqual([(first.radius / radius).toFixed(2), yaw], ["2.00", first.yaw]);
    await swipe(page, [start], [end]);
    assert.notEqual((await cameraOf(page)).yaw, first.yaw);
    assert.ok(await page.isHidden("#inspector"));
  });
});

test("a page in a frame shows what its parent posts, and takes neither the wheel nor Tab from it", async (t) => {
  // No command writes this page. A test of package page holds that it is put together in this way.
  const { html, data } = scene("totem");
  const script = readFileSync(new URL("../../../../runtime/render/internal/page/assets/frame.js", import.meta.url), "utf8");
  const framed = html.replace(data, "").replace("</body>", () => `<script>${script}</script></body>`);
  const page = await newTab(t, DESKTOP);
  await page.setContent(`<iframe sandbox="allow-scripts" width="620" height="440"></iframe><button>after</button><div style="height: 200vh"></div>`);
  await page.evaluate((srcdoc) => new Promise((resolve) => {
    Object.assign(document.querySelector("iframe"), { srcdoc, onload: () => resolve() });
  }), framed);

  const frame = page.frames()[1];
  const post = (data) => page.evaluate((data) => frames[0].postMessage({ data }, "*"), data);
  await post("no run");
  await frame.locator("#error").waitFor();
  await post(data);
  await assertShows(frame, "#now", "gold_block at 8,67,8");
  assert.ok(await frame.isHidden("#error"));
  await frame.evaluate((data) => postMessage({ data }, "*"), scene("beside").data); // not from its parent

  await settle(frame);
  const first = await cameraOf(frame);
  await page.mouse.move(200, 300);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => scrollY === 40);
  assert.deepEqual(await cameraOf(frame), first);
  await page.mouse.click(60, 200);
  await page.mouse.wheel(0, 40);
  await frame.waitForFunction((radius) => hzsh.viewer.camera.radius > radius, first.radius);
  assert.equal(await page.evaluate(() => scrollY), 40);
  await assertShows(frame, "#now", "gold_block at 8,67,8");
  await tabTo(page.getByRole("button", { name: "after" }));
});
