// The runs that the 3D page is tested on. The binary in HZSH_BINARY makes them, without the game's data.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

const binary = process.env.HZSH_BINARY;
assert.ok(binary, "HZSH_BINARY must name the hzsh binary");
const folder = mkdtempSync(join(tmpdir(), "hzsh-replay-"));
after(() => rmSync(folder, { recursive: true }));
const options = { cwd: folder, env: { ...process.env, HZSH_VANILLA: "none" } };

export const MARKUP = `</script><img src=x onerror="document.title='run'">`;

/** Grass at y 64, on stone. */
const MEADOW = "bedrock,127*stone,grass_block";

const PRELUDE = `
m = modifiers
w = worlds.flat("${MEADOW}")
in_air = m.block_predicate_filter(predicates.matching_blocks("air"))
totem = features.block_column(
    [{"height": 2, "provider": "oak_log"}, {"height": 1, "provider": "gold_block"}], "up", predicates.true(), False)
def at(*positions):
    return m.fixed_placement(list(positions))
def place(what, **more):
    return w.place(what, at = (8, 65, 8), **more)
`;

/** Each script leaves what is to be shown in `subject`, and any corners of the picture in `box`. */
const SCRIPTS = {
  // Three writes, the last over a block from a mod. Then a position in the ground is rejected.
  totem: `
w.set((8, 67, 8), blocks.get("lab:strange", note = ${JSON.stringify(MARKUP)}))
subject = place(at((8, 65, 8), (10, 64, 6)) | in_air | totem)`,

  beside: `subject = place(at((9, 65, 8)) | totem)`,

  // Before the trunk stand leaf litter, a slab and a poppy.
  trunk: `
w.set((8, 65, 9), "leaf_litter[segment_amount=4]")
w.set((9, 65, 8), "oak_slab")
w.set((6, 65, 10), "poppy")
subject = place(at((8, 65, 8)) | totem)`,

  // Shapes with nothing behind them.
  shapes: `
for x, block in enumerate(["leaf_litter[segment_amount=4]", "poppy", "oak_fence", "oak_stairs", "fern"]):
    w.set((x, 70, -x), block)
subject, box = w, [(0, 70, -4), (4, 70, 0)]`,

  // Two totems. Between them one position is rejected on a cobweb in the open, and one under the grass.
  rejections: `
w.set((10, 65, 10), "cobweb")
subject = place(at((4, 65, 8), (10, 65, 10), (7, 63, 9), (8, 65, 4)) | in_air | totem)`,

  shifted: `subject = place(m.offset(2, 0, 0) | totem)`,

  forked: `subject = w.place(at((4, 65, 8), (8, 65, 4)) | totem, chunk = (0, 0))`,

  // Veins of 1, 8 and 1 blocks, far apart in the stone.
  ore: `
def veins(region, pos, stream):
    vein = [(x, y, z) for x in (8, 9) for y in (-50, -49) for z in (8, 9)]
    for p in [(2, 50, 2)] + vein + [(12, 0, 3)]:
        region.set(p, "gold_block")
subject = place(features.custom(veins))`,

  // One write, and 17 × 17 × 17 rejections: 817 more than are marked.
  crowded: `
never = m.block_predicate_filter(predicates.matching_blocks("sponge"))
subject = place(features.sequence([features.simple_block("gold_block"), m.cuboid(16, 16) | never | totem]))`,

  wordy: `
leaves = features.simple_block("pale_oak_leaves[distance=5,persistent=true,waterlogged=false]")
subject = w.place(features.sequence([features.sequence([features.sequence([leaves])])]), at = (-1000000, 65, -1000000))`,

  failed: `
def broken(region, pos, stream):
    region.set(pos, "gold_block")
    fail("<b>no</b> " + "and so on, " * 30)
subject = place(features.custom(broken), check = False)`,

  still: `
w.set((8, 65, 8), "gold_block")
subject, box = w, [(4, 62, 4), (12, 66, 12)]`,

  glass: `
w.fill((7, 65, 8), (8, 65, 8), "glass")
subject, box = w, [(7, 65, 8), (8, 65, 8)]`,

  decoration: `
packs.use("lab")
subject = worlds.flat("${MEADOW}", biome = "lab:garden").decorate(4)`,

  // It prints the number of changes in its box, and three of them.
  large: `
packs.use("lab")
w2 = worlds.flat("bedrock,63*stone", biome = "lab:strata")
before = w2.fork()
subject, box = w2.decorate(17 * 17), [(-128, -2, -128), (143, 0, 143)]
changes = before.diff(w2, *box)
some = [changes[0], changes[len(changes) // 2], changes[-1]]
print(json.encode({"count": len(changes), "some": [{"pos": p, "states": [str(a), str(b)]} for p, a, b in some]}))`,
};

function write(path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

/** Writes a file of the pack lab. */
export function define(kind, name, definition) {
  write(`lab/data/lab/worldgen/${kind}/${name}.json`, JSON.stringify(definition));
}

export const oneBlock = (id, ...placement) => ({ feature: { type: "simple_block", to_place: { id } }, placement });

function defineBiome(name, placedFeatures) {
  for (const [id, placed] of Object.entries(placedFeatures)) define("placed_feature", id, placed);
  const features = [Object.keys(placedFeatures).map((id) => `lab:${id}`)];
  define("biome", name, { features, temperature: 0.8, downfall: 0.4, has_precipitation: true, effects: { water_color: 0 }, carvers: [] });
}

write("lab/pack.mcmeta", JSON.stringify({ pack: { description: "", min_format: 121, max_format: 121 } }));
const scattered = [{ type: "count", count: 6 }, { type: "in_square" }, { type: "heightmap", heightmap: "MOTION_BLOCKING" }];
defineBiome("garden", { boulders: oneBlock("cobblestone", ...scattered), melons: oneBlock("melon", ...scattered) });
// Fifteen layers of 17 × 17 chunks are just over 2^20 blocks.
const layer = (n) => ({ feature: { type: "fill_layer", height: 64 + n, state: { id: "andesite" } }, placement: [] });
defineBiome("strata", Object.fromEntries(Array.from({ length: 15 }, (_, n) => [`layer_${n}`, layer(n)])));

const DATA = /(?<=<div id="data" hidden>)[^<]*/;
const scenes = new Map();

function sceneOf(html, name) {
  const file = `é ${name}.html`;
  write(file, html);
  return {
    html,
    url: pathToFileURL(join(folder, file)).href,
    data: html.match(DATA)[0],

    /** Returns the scene with a change to its data: to the JSON, and to the bytes of a small scene's blocks. */
    edited(edit) {
      const [numbers, text] = this.data.split(".").map((piece) => gunzipSync(Buffer.from(piece, "base64")));
      const json = JSON.parse(text);
      const pieces = [edit(json, numbers) ?? numbers, JSON.stringify(json)];
      return sceneOf(html.replace(DATA, pieces.map((piece) => gzipSync(piece).toString("base64")).join(".")), `edited ${name}`);
    },
  };
}

/** Returns the page of one of the scripts, and what that printed. */
export function scene(name) {
  if (!scenes.has(name)) {
    const corners = SCRIPTS[name].includes("box =") ? "*box" : "";
    write(`${name}.star`, `${PRELUDE}${SCRIPTS[name]}\nshow(subject, out = "${name}.html", ${corners})\n`);
    const printed = execFileSync(binary, ["run", `${name}.star`], { ...options, encoding: "utf8", stdio: "pipe" });
    scenes.set(name, { ...sceneOf(readFileSync(join(folder, `${name}.html`), "utf8"), name), printed });
  }
  return scenes.get(name);
}

/** Serves a placed feature of the pack lab until the test ends, and returns the page's address. */
export async function serve(t, id) {
  const flags = ["--pack", "lab", "--world", MEADOW, "--at", "8,65,8", "--view", "none", "--serve"];
  const server = spawn(binary, ["place", id, ...flags], { ...options, stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill());
  let remarks = "";
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => {
      remarks += text;
      const address = remarks.match(/http:\/\/127\.0\.0\.1:\d+\//);
      if (address) resolve(address[0]);
    });
    server.on("exit", () => reject(new Error(remarks)));
  });
}
