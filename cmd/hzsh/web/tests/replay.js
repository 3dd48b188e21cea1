// What the tests of the 3D page share: ways to use it, and to see what it shows.
/* global hzsh */
import assert from "node:assert/strict";

import { newTab } from "./browser.js";

/** About the least window that shows the funnel and the trace unasked. Without a GPU, each pixel costs time. */
const SMALL_DESKTOP = { viewport: { width: 920, height: 600 } };

/** Waits until a page or a frame has nothing left to draw. */
export async function settle(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.waitForFunction(() => document.body.ariaBusy === "false");
}

/** Opens a scene in a new tab. */
export async function open(t, { url }, size = SMALL_DESKTOP) {
  const page = await newTab(t, size);
  await page.goto(url);
  await settle(page);
  return page;
}

/** Waits until an element is visible and has each of some texts. */
export async function assertShows(page, selector, ...parts) {
  for (const part of parts) {
    await page.locator(selector).filter({ hasText: part, visible: true }).first().waitFor().catch(async () => {
      assert.fail(`${selector}: got ${JSON.stringify(await page.locator(selector).allInnerTexts())}, want "${part}" in it`);
    });
  }
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

export const cameraOf = (page) => page.evaluate(() => ({ ...hzsh.viewer.camera }));

export const middleOf = (block) => block.map((n) => n + 0.5);

/** Returns where in the window a point of the world is drawn. */
export async function whereIs(page, point) {
  await settle(page);
  return page.evaluate((point) => {
    const { camera, run, stage: { canvas } } = hzsh.viewer, box = canvas.getBoundingClientRect();
    const matrix = camera.matrix(run, canvas.width, canvas.height);
    const [across, up] = [0, 1].map((row) => [...run.fromWorld(point), 1].reduce((sum, n, i) => sum + n * matrix[4 * i + row], 0));
    return { x: box.x + (box.width * (1 + across)) / 2, y: box.y + (box.height * (1 - up)) / 2 };
  }, point);
}

export async function clickAt(page, point) {
  const { x, y } = await whereIs(page, point);
  await page.mouse.click(x, y);
  await settle(page);
}

/** Clicks the first row of the trace that has a text. It must scroll there, since only the rows in sight are elements. */
export async function clickRow(page, text) {
  await settle(page);
  await page.evaluate((text) => {
    const { box, listed } = hzsh.viewer.tree;
    box.scrollTop = listed.find((row) => row.text.includes(text)).top;
  }, text);
  await page.locator(".row", { hasText: text }).first().click();
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
  await settle(page);
}

/** Puts fingers down at some points, and moves them to others. */
export async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", from.map(({ x, y }, i) => ({ x: x + part * (to[i].x - x), y: y + part * (to[i].y - y) })));
  }
  await touch("touchEnd", []);
  await settle(page);
}

/** Returns the point that lies a fraction of the way across and down an element. */
export async function within(page, selector, across, down) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** Returns the point of a height slider's thumb. */
export async function thumbOf(page, selector) {
  const THUMB = 20;
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const down = await page.locator(selector).evaluate(({ min, max, value }) => (max - value) / (max - min));
  return { x: x + width / 2, y: y + THUMB / 2 + down * (height - THUMB) };
}

/** Counts the picture's pixels of a colour: all of them, or those within some pixels of a point of the world. */
export async function countPixels(page, colour, point, reach) {
  await settle(page);
  const around = point && (await whereIs(page, point));
  return page.evaluate(({ colour, around, reach }) => {
    const isOfColour = {
      gold: (r, g, b) => r > 160 && g > 0.78 * r && g < r && b < 0.5 * g,
      red: (r, g, b) => r > 130 && r > 1.6 * g && r > 2.5 * b && r - g > 60,
      blue: (r, g, b) => r < 60 && g > 110 && b > 220,
      any: (r, g, b, alpha) => alpha === 255,
    }[colour];
    const { gl, canvas } = hzsh.viewer.stage, box = canvas.getBoundingClientRect();
    const [x, y, width, height] = around
      ? [around.x - box.x - reach, box.bottom - around.y - reach, 2 * reach, 2 * reach].map(Math.round)
      : [0, 0, canvas.width, canvas.height];
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    let count = 0;
    for (let i = 0; i < pixels.length; i += 4) count += isOfColour(pixels[i], pixels[i + 1], pixels[i + 2], pixels[i + 3]);
    return count;
  }, { colour, around, reach });
}

/** Fails if a control or any text runs off the side of the window or of its panel, or the window scrolls. */
export async function assertNothingCutOff(page) {
  await settle(page);
  const cutOff = await page.evaluate(() => {
    const isCutOff = (element) => {
      const { left, right } = element.getBoundingClientRect();
      const clips = getComputedStyle(element).overflowX !== "visible" && !element.matches("select");
      return left < 0 || right > innerWidth + 0.5 || (clips && element.scrollWidth > element.clientWidth + 1);
    };
    const shown = [...document.body.querySelectorAll("*")].filter((element) => element.checkVisibility({ visibilityProperty: true }));
    const found = shown.filter(isCutOff).map((element) => element.cloneNode().outerHTML);
    return document.documentElement.scrollHeight > innerHeight ? [...found, "the window scrolls"] : found;
  });
  assert.deepEqual(cutOff, []);
}

/** Fails if any text lies over the picture with no opaque backing. */
export async function assertTextIsBacked(page) {
  const bare = await page.evaluate(() => {
    const isOpaque = (element) => !/rgba|\//.test(getComputedStyle(element).backgroundColor);
    const isBacked = (element) => !element.matches("main") && (isOpaque(element) || isBacked(element.parentElement));
    const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const shown = [...document.querySelectorAll("main *")].filter((element) => element.getClientRects().length > 0);
    return shown.filter((element) => hasText(element) && !isBacked(element)).map((element) => element.textContent);
  });
  assert.deepEqual(bare, []);
}
