// The 3D page, with a mouse. What is expected follows from the scripts in replay-scenes.js.
/* global hzsh */
import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, assertAccessible, newTab } from "./browser.js";
import { MARKUP, define, oneBlock, scene, serve } from "./replay-scenes.js";
import { assertNothingCutOff, assertShows, assertTextIsBacked, cameraOf, clickAt, clickRow, countPixels, drag, middleOf, open, press, settle, thumbOf, within } from "./replay.js";

const showsGold = async (page) => (await countPixels(page, "gold")) > 1000;

test("a run is drawn, inspected and replayed, and its text stays text", async (t) => {
  const page = await newTab(t, DESKTOP), requests = [];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  page.on("console", (message) => message.text().includes("INVALID") && page.complaints.push(message.text())); // WebGL only warns
  const { url } = scene("totem").edited((data) => void (data.title = MARKUP));
  await page.goto(url);
  await assertShows(page, "#title", MARKUP);
  await assertShows(page, "#funnel", "2 → 1", "grass_block");
  assert.ok(await showsGold(page));
  await clickAt(page, middleOf([8, 67, 8]));
  await assertShows(page, "#inspector", "minecraft:gold_block", "at 8,67,8", "lab:strange", "<img src=x", "write 3, by block_column");

  await page.click("#back");
  await assertShows(page, "#now", "2 of 3", "oak_log[axis=y] at 8,66,8");
  await assertShows(page, "#inspector h3", "lab:strange");
  await assertShows(page, "#tree .current", "write oak_log[axis=y] at 8,66,8");
  assert.ok(!(await showsGold(page)), "the gold block is drawn before it is written");
  await page.locator("#tree .write").first().click();
  await assertShows(page, "#now", "1 of 3");
  await page.click("#play");
  await assertShows(page, "#now", "3 of 3");

  await clickAt(page, middleOf([10, 64, 6]));
  await assertShows(page, "#inspector .bad", "matching_blocks");
  await drag(page, await thumbOf(page, "#top"), await within(page, "#top", 0.5, 0.4));
  await assertShows(page, "#top-value", "y 65");
  assert.ok(!(await showsGold(page)), "the gold block is drawn above the cut");

  const first = await cameraOf(page);
  await drag(page, await within(page, "#stage", 0.6, 0.7), await within(page, "#stage", 0.8, 0.75));
  const orbited = await cameraOf(page);
  assert.notEqual(orbited.yaw, first.yaw);
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((radius) => hzsh.viewer.camera.radius < radius, orbited.radius);
  const zoomed = await cameraOf(page);
  await page.evaluate((data) => hzsh.load(data), scene("beside").data);
  await assertShows(page, "#now", "gold_block at 9,67,8");
  await assertShows(page, "#top-value", "y 65");
  assert.deepEqual(await cameraOf(page), zoomed);

  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(requests, [url]);
});

test("a click picks a block by its shape", async (t) => {
  const page = await open(t, scene("trunk"));
  const assertPicks = async (point, ...parts) => {
    await clickAt(page, point);
    await assertShows(page, "#inspector", ...parts);
    await page.keyboard.press("Escape");
  };
  await assertPicks([8.3, 65.3, 9], "oak_log", "at 8,65,8"); // over the leaf litter
  await assertPicks([9, 65.85, 8.5], "oak_log", "at 8,65,8"); // over the slab
  await assertPicks([9.5, 65.5, 8.5], "oak_slab", "at 9,65,8");
  await assertPicks([6.5, 65.6, 10.5], "poppy", "at 6,65,10");
  await assertPicks([6.9, 65.05, 10.1], "grass_block", "at 6,64,10"); // beside its stem
});

test("a block can be picked wherever it is drawn, and nowhere else", async (t) => {
  const page = await open(t, scene("shapes"));
  const { picked, wrong } = await page.evaluate(() => {
    const { viewer } = hzsh, { gl, canvas: { width, height } } = viewer.stage, radius = Math.min(width, height) / 2;
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const picked = new Set(), wrong = [];
    for (let y = 1; y < height - 1; y += 5) {
      for (let x = 1; x < width - 1; x += 5) {
        const alphas = [-1, 0, 1].flatMap((up) => [-1, 0, 1].map((across) => pixels[4 * ((y + up) * width + x + across) + 3]));
        if (!alphas.every((alpha) => alpha === alphas[0])) continue; // an edge
        const place = viewer.pick((x + 0.5 - width / 2) / radius, (height / 2 - y - 0.5) / radius);
        if (place) picked.add(place[0]);
        if (Boolean(place) !== (alphas[0] === 255)) wrong.push([x, y]);
      }
    }
    return { picked: [...picked].sort(), wrong };
  });
  assert.deepEqual(picked, [0, 1, 2, 3, 4]);
  assert.deepEqual(wrong, []);
});

test("height thumbs that have met can be parted either way, and Reset view undoes the cut", async (t) => {
  const page = await open(t, scene("totem"));
  const levels = () => page.locator("#heights output").allInnerTexts();
  const slide = async (selector, down) => drag(page, await thumbOf(page, selector), await within(page, selector, 0.5, down));
  assert.deepEqual(await levels(), ["y 67", "y 62"]);
  await slide("#top", 1);
  assert.deepEqual(await levels(), ["y 62", "y 62"]);
  await slide("#top", 0.4);
  assert.deepEqual(await levels(), ["y 65", "y 62"]);
  await slide("#bottom", 0);
  assert.deepEqual(await levels(), ["y 67", "y 67"]);
  await slide("#bottom", 0.6);
  assert.deepEqual(await levels(), ["y 67", "y 64"]);
  await slide("#top", 0.4);
  await page.click("#reset");
  assert.deepEqual(await levels(), ["y 67", "y 62"]);
  assert.ok(await showsGold(page));
});

test("markers", async (t) => {
  const page = await open(t, scene("rejections"));

  await t.test("a rejection is marked from when it happens", async () => {
    const isMarked = async () => (await countPixels(page, "red", middleOf([10, 65, 10]), 8)) > 50;
    for (const [time, marked] of [[0, false], [3, false], [4, true], [6, true]]) {
      await page.fill("#time", String(time));
      assert.equal(await isMarked(), marked, `after ${time} writes`);
    }
    // No write lies between these rows.
    await clickRow(page, "block_column at 4,65,8");
    assert.equal(await isMarked(), false);
    await clickRow(page, "at 10,65,10 → dropped");
    assert.equal(await isMarked(), true);
    await assertShows(page, "#inspector .bad", "cobweb");
    assert.equal(await countPixels(page, "red", middleOf([7, 63, 9]), 11), 0, "the next rejection is marked already");
  });

  await t.test("a buried rejection has a hollow marker, until the ground over it is gone", async () => {
    await page.fill("#time", "6");
    const redAround = (reach) => countPixels(page, "red", middleOf([7, 63, 9]), reach);
    assert.equal(await redAround(4), 0);
    assert.ok((await redAround(11)) > 20);
    await assertShows(page, "#key", "buried or behind");
    await page.check("[value=hide]");
    assert.ok((await redAround(4)) > 5);
    assert.ok(await page.isHidden("#buried-marker"));
  });
});

test("the page says when marking stopped", async (t) => {
  const page = await open(t, scene("crowded"));
  await assertShows(page, "#summary", "4,096 of 4,913 rejections marked");
  await assertShows(page, "#notices", "Marking stopped after 4,096 rejections and 1 write, with 817 more to come.");
  await page.click("#back");
  await page.locator("#unmarked").waitFor({ state: "hidden" });
});

test("a modifier's row selects its result", async (t) => {
  const page = await open(t, scene("shifted"));
  await clickRow(page, "offset at 8,65,8 → 10,65,8");
  await assertShows(page, "#inspector", "at 10,65,8");

  await page.evaluate((data) => hzsh.load(data), scene("forked").data);
  await clickRow(page, "fixed_placement");
  await assertShows(page, "#inspector", "at 4,65,8");
  assert.ok((await countPixels(page, "blue", middleOf([8, 65, 4]), 40)) > 50, "its second position has no outline");
  await clickRow(page, "placed_feature");
  await assertShows(page, "#notices", "0,-64,0 is 126 blocks below the picture.");
});

test("an outline with no block in it says why, and offers to show it", async (t) => {
  const page = await open(t, scene("totem"));
  await page.fill("#top", "65");
  await page.click("#back");
  await assertShows(page, "#notices", "This write is above the cut.");
  await page.getByRole("button", { name: "Move the cut" }).click();
  await assertShows(page, "#top-value", "y 66");
  await page.locator("#unseen").waitFor({ state: "hidden" });

  await clickAt(page, [10.5, 65, 10.5]);
  await page.check("[value=hide]");
  await assertShows(page, "#notices", "10,64,10 is in the hidden terrain.");
  await page.getByRole("button", { name: "Show terrain" }).click();
  assert.ok(await page.isChecked("[value=keep]"));
});

test("scattered ore opens on its largest vein", async (t) => {
  const page = await open(t, scene("ore"));
  const veins = [[2, 50, 2], [8, -50, 8], [12, 0, 3]];
  const inSight = () => Promise.all(veins.map(async (vein) => (await countPixels(page, "gold", middleOf(vein), 4)) > 0));
  assert.ok((await countPixels(page, "gold")) > 20000);
  assert.deepEqual(await inSight(), [false, true, false]);
  await assertShows(page, "#notices", "The largest of 3 groups.");
  await page.getByRole("button", { name: "Show all" }).click();
  assert.deepEqual(await inSight(), [true, true, true]);

  await page.getByRole("button", { name: "Show the largest" }).click();
  await page.fill("#time", "0");
  await press(page, "ArrowRight");
  assert.deepEqual(await inSight(), [true, false, false], "a step does not bring its write into view");
  await page.click("#play");
  await assertShows(page, "#now", "10 of 10");
  assert.deepEqual(await inSight(), [true, true, true], "the replay does not show the whole");
});

test("two tints of one clear block have no faces between them", async (t) => {
  const faces = (page) => page.evaluate(() => hzsh.viewer.mesher.build(0).clear.length / 2);
  const twoTints = scene("glass").edited(({ states }) => {
    const glass = states.findIndex(({ name }) => name === "minecraft:glass");
    const tinted = states.push({ ...states[glass] }) - 1;
    return Buffer.from([glass, 1, tinted, 1]);
  });
  assert.equal(await faces(await open(t, twoTints)), 10);
});

test("a large decoration has one write for each change, and is coarse until it is zoomed", async (t) => {
  const page = await open(t, scene("large"));
  const { count, some } = JSON.parse(scene("large").printed);
  await assertShows(page, "#note", "too many to replay write by write");
  assert.equal(await page.evaluate(() => hzsh.viewer.run.length), count);
  for (const { pos, states } of some) {
    const got = await page.evaluate((pos) => {
      const { run } = hzsh.viewer, cell = run.cellAt(run.fromWorld(pos));
      return [run.before, run.blocks].map((blocks) => run.states[blocks[cell]].name);
    }, pos);
    assert.deepEqual(got, states);
  }
  const hasLandInTheMiddle = async () => (await countPixels(page, "any", (await cameraOf(page)).target, 1)) === 4;
  assert.ok(await page.isVisible("#coarse"));
  assert.ok(await hasLandInTheMiddle());
  await assertTextIsBacked(page);
  await assertAccessible(page);
  await page.evaluate(() => {
    hzsh.viewer.camera.zoom(0.1, 0, 0);
    hzsh.viewer.redraw();
  });
  await settle(page);
  assert.ok(await page.isHidden("#coarse"));
  assert.ok(await hasLandInTheMiddle());
});

test("a served page refreshes in place, and follows a run that moves", async (t) => {
  const page = await newTab(t, DESKTOP);
  const edit = (definition) => define("placed_feature", "served", definition);
  const broken = oneBlock("gold_block", { type: "count", count: "<b>broken</b>" });
  edit(broken);
  await page.goto(await serve(t, "lab:served"));
  await assertShows(page, "#error", "<b>broken</b>");
  await assertAccessible(page);

  edit(oneBlock("gold_block"));
  await assertShows(page, "#legend", "gold_block");
  const first = await cameraOf(page);
  await drag(page, await within(page, "#stage", 0.4, 0.5), await within(page, "#stage", 0.45, 0.55));
  const turned = await cameraOf(page);
  assert.notDeepEqual(turned, first);
  edit(broken);
  await assertShows(page, "#error", "<b>broken</b>");
  await assertAccessible(page);
  await assertNothingCutOff(page);
  edit(oneBlock("iron_block"));
  await assertShows(page, "#legend", "iron_block");
  assert.deepEqual(await cameraOf(page), turned);
  assert.ok(await page.isHidden("#error"), "the error outlived the edit that mended it");

  await page.fill("#top", "64");
  edit(oneBlock("gold_block", { type: "offset", x: 16, y: 0, z: -16 }));
  await assertShows(page, "#now", "at 24,65,-8");
  assert.ok(await showsGold(page));
  const { yaw, pitch } = await cameraOf(page);
  assert.deepEqual([yaw, pitch], [turned.yaw, turned.pitch]);
});
