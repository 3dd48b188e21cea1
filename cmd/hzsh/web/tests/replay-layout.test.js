// The 3D page in windows of each size, under fingers, and in a frame.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, assertAccessible, newTab, tabTo } from "./browser.js";
import { scene } from "./replay-scenes.js";
import { assertNothingCutOff, assertShows, assertTextIsBacked, cameraOf, clickAt, countPixels, middleOf, open, settle, swipe, thumbOf, whereIs, within } from "./replay.js";

const SIZES = {
  "1280 × 800": DESKTOP,
  "360 × 640": PHONE,
  "620 × 440, dark": { viewport: { width: 620, height: 440 }, colorScheme: "dark" },
  "330 × 440": { viewport: { width: 330, height: 440 } },
};

async function assertPresentable(page) {
  await assertNothingCutOff(page);
  await assertTextIsBacked(page);
  await assertAccessible(page);
}

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

for (const [name, size] of Object.entries(SIZES)) {
  test(`every state is whole, legible and accessible at ${name}`, async (t) => {
    const page = await open(t, scene("wordy"), size);
    await assertPresentable(page);
    const picture = await page.locator("#stage").boundingBox();
    assert.ok(picture.width * picture.height > 0.5 * size.viewport.width * size.viewport.height);

    const visit = async (drawer) => size === DESKTOP || page.getByRole("button", { name: drawer }).click();
    await visit("Funnel");
    await assertShows(page, "#funnel", "1 → 1");
    await assertPresentable(page);
    await visit("Trace");
    await page.fill("#time", "0");
    await page.click("#forward");
    await assertShows(page, "#tree .current", "write pale_oak_leaves[distance=5,persistent=true,waterlogged=false] at -1000000,65,-1000000");
    await assertPresentable(page);
    await clickAt(page, middleOf([-1000000, 65, -1000000]));
    await assertShows(page, "#inspector", "pale_oak_leaves");
    await page.click("#back");
    await assertPresentable(page);

    const states = { failed: ["#error", "<b>no</b>"], still: ["#title", "world"], decoration: ["#title", "4 decorated chunks"], ore: ["#notices", "3 groups"] };
    for (const [state, [selector, text]] of Object.entries(states)) {
      await page.goto(scene(state).url);
      await assertShows(page, selector, text);
      await assertPresentable(page);
    }
  });
}

test("on a phone the block's panel leaves the picture clear, and closes", async (t) => {
  const page = await open(t, scene("totem"), PHONE);
  const { x, y } = await whereIs(page, middleOf([8, 67, 8]));
  await page.touchscreen.tap(x, y);
  await assertShows(page, "#inspector", "gold_block");
  assert.ok(!overlap(await page.locator("#inspector").boundingBox(), await page.locator("#stage").boundingBox()));
  assert.ok((await countPixels(page, "gold")) > 500);
  await page.getByRole("button", { name: "Close" }).tap();
  assert.ok(await page.isHidden("#inspector"));
});

test("on a phone a finger can work the timeline and the cut", async (t) => {
  const page = await open(t, scene("totem"), PHONE);
  assert.ok((await page.locator("#time").boundingBox()).width > 180);
  await swipe(page, [await within(page, "#time", 0.98, 0.5)], [await within(page, "#time", 0.35, 0.5)]);
  await assertShows(page, "#now", "1 of 3");
  for (const [down, level] of [[1, "y 62"], [0, "y 67"]]) {
    await swipe(page, [await thumbOf(page, "#top")], [await within(page, "#top", 0.5, down)]);
    await assertShows(page, "#top-value", level);
  }
});

test("two fingers pan and zoom, and one orbits", async (t) => {
  const page = await open(t, scene("totem"), PHONE);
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

test("a page in a frame shows what its parent posts, and takes neither the wheel nor Tab from it", async (t) => {
  // No command writes this page. A test of package page holds that it is put together in this way.
  const { html, data } = scene("totem");
  const script = readFileSync(new URL("../../../../runtime/render/internal/page/assets/frame.js", import.meta.url), "utf8");
  const framed = html.replace(data, "").replace("</body>", () => `<script>${script}</script></body>`);
  const page = await newTab(t, DESKTOP);
  await page.setContent(`<iframe sandbox="allow-scripts" width="620" height="440"></iframe><button>after</button><div style="height: 200vh"></div>`);
  const greeting = await page.evaluate((framed) => new Promise((resolve) => {
    addEventListener("message", (message) => resolve(message.data));
    document.querySelector("iframe").srcdoc = framed;
  }), framed);
  assert.equal(greeting, "ready");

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
  await frame.waitForFunction(`hzsh.viewer.camera.radius > ${first.radius}`);
  assert.equal(await page.evaluate(() => scrollY), 40);
  await assertShows(frame, "#now", "gold_block at 8,67,8");
  await tabTo(page.getByRole("button", { name: "after" }));
});
