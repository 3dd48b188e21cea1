// What the browser tests share: one Chromium, tabs of two sizes, and axe.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

// The whole browser would open a window for each test, and its toolbar alone takes two seconds of CPU time.
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim();
// Each tab compiles the engine again. A tab is soon closed, so only its busiest functions are worth optimising.
const OPTIMISE_LATER = "--js-flags=--wasm-tiering-budget=200000000";
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader", OPTIMISE_LATER] });
after(() => browser.close());

/**
 * Returns a tab with storage of its own. When the test ends, it fails if the tab has
 * thrown an error, logged one, or asked for anything of a host other than this machine.
 */
export async function newTab(t, size) {
  const context = await browser.newContext(size);
  const complaints = [];
  context.on("weberror", (error) => complaints.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") complaints.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  return Object.assign(await context.newPage(), { complaints });
}

/** Fails if axe finds a serious or critical problem in a page or a frame. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false, resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)), []);
}

/** Presses Tab until an element has the focus, and fails if it never does. */
export async function tabTo(locator, key = "Tab") {
  await locator.waitFor();
  for (let presses = 0; presses < 120; presses++) {
    if (await locator.evaluate((element) => element.matches(":focus"))) return;
    await locator.page().keyboard.press(key);
  }
  assert.fail(`Tab never reaches ${locator}`);
}
