// The 3D page draws grass, leaves and water in the colours of their biomes.
/* global hzsh */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { open, whereIs } from "./replay.js";

// Four strips run from the biome in the west to the one in the east.
const SCRIPT = `
load("@std/biomes.star", "biome")

pack = packs.new("lab")
pack.add("west", biome(colors = {"grass": "#ff0000", "foliage": "#0000ff", "water": "#00ff00"}))
pack.add("east", biome(colors = {"grass": "#0000ff", "foliage": "#ff0000", "water": "#ff0000"}))
pack.use()

land = worlds.flat("1*black_concrete", min_y = 0, biome = worlds.border("lab:west", "lab:east", x = 16))
for strip, block in enumerate(["grass_block", "oak_leaves", "water", "spruce_leaves"]):
    land.fill((0, 1, 8 * strip), (31, 1, 8 * strip + 7), block)
show(land, (0, 0, 0), (31, 1, 31), out = "strips.html")
`;

/** Runs in the page. Returns the channel that is strongest about a point of the window. */
function hueAt({ x, y }) {
  const { gl, canvas } = hzsh.viewer.stage;
  const { left, bottom } = canvas.getBoundingClientRect();
  const side = 8;
  const pixels = new Uint8Array(4 * side * side);
  gl.readPixels(Math.round(x - left - side / 2), Math.round(bottom - y - side / 2), side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const sums = [0, 1, 2].map((channel) => pixels.reduce((sum, n, i) => (i % 4 === channel ? sum + n : sum), 0));
  const [, second, first] = sums.toSorted((a, b) => a - b);
  const hue = ["red", "green", "blue"][sums.indexOf(first)];
  return first > 3 * second ? hue : `dull ${hue}`;
}

test("blocks take the colours of their biomes", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hzsh-colour-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(process.env.HZSH_BINARY, ["--vanilla", "none", "-c", SCRIPT], { cwd: folder });

  const page = await open(t, { url: pathToFileURL(join(folder, "strips.html")).href });
  const hueOfTop = async (x, z) => page.evaluate(hueAt, await whereIs(page, [x, 2, z]));
  const westAndEast = (strip) => Promise.all([6, 26].map((x) => hueOfTop(x, 8 * strip + 4)));
  assert.deepEqual(await westAndEast(0), ["red", "blue"], "grass");
  assert.deepEqual(await westAndEast(1), ["blue", "red"], "oak leaves");
  assert.deepEqual(await westAndEast(2), ["green", "red"], "water");
  assert.deepEqual(await westAndEast(3), ["dull green", "dull green"], "spruce leaves, which no biome tints");
});
