// Writes all of the site but its engine, which must be in the folder already: node build.js FOLDER
// .ci/site runs it.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build } from "esbuild";

const here = import.meta.dirname;
const out = resolve(process.argv[2]);

/** @param {string[]} args */
const go = (...args) => execFileSync("go", args, { cwd: here, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

/**
 * Returns the address of a file, with a mark of its bytes. After an update, a browser then
 * cannot pair a cached file with a new one.
 * @param {string} name
 */
function addressOf(name) {
  return `${name}?${createHash("sha256").update(readFileSync(join(out, name))).digest("hex").slice(0, 12)}`;
}

/**
 * Bundles a file with all that it imports, and returns the folders of the packages among those.
 * @param {string} entry
 * @param {string} name
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, name, options) {
  const { metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    outfile: join(out, name),
    bundle: true,
    minify: true,
    target: "es2022",
    preserveSymlinks: true,
    ...options,
    metafile: true,
  });
  return Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
}

/** @param {string} folder of an npm package */
function licenceOf(folder) {
  const file = readdirSync(join(here, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  return `${folder.replace("node_modules/", "")}\n\n${readFileSync(join(here, folder, file), "utf8")}`;
}

const goRoot = go("env", "GOROOT");
const content = JSON.parse(go("run", "./prebuild", out));

await bundle("worker/worker.ts", "worker.js", { alias: { "go:wasm_exec": join(goRoot, "lib/wasm/wasm_exec.js") } });
await bundle("site/style.css", "style.css", {});
content.addresses = { engine: addressOf("engine.bin"), worker: addressOf("worker.js"), replay: addressOf("replay.html") };
content.engineBytes = readFileSync(join(out, "engine.bin")).length;
const packages = await bundle("site/main.ts", "site.js", { define: { CONTENT: JSON.stringify(content) } });

const page = readFileSync(join(here, "site/index.html"), "utf8")
  .replaceAll("{{game}}", content.game)
  .replace(/\{\{(\w+\.\w+)\}\}/g, (_, name) => addressOf(name));
writeFileSync(join(out, "index.html"), page);

const licences = [
  `hzsh\n\n${readFileSync(join(here, "../../../LICENSE"), "utf8")}`,
  `Go\n\n${readFileSync(join(goRoot, "LICENSE"), "utf8")}`,
  ...[...new Set(packages)].sort().map(licenceOf),
];
writeFileSync(join(out, "licences.txt"), licences.join(`\n${"-".repeat(72)}\n`));
