// What the tests of the site share. HZSH_SITE is a build of it, and HZSH_BINARY the native hzsh.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, relative } from "node:path";
import { after } from "node:test";

import { zipSync } from "fflate";

import { DESKTOP, newTab } from "./browser.js";

for (const name of ["HZSH_SITE", "HZSH_BINARY", "HZSH_REFERENCE"]) assert.ok(process.env[name], `${name} is not set`);

export const reference = (...parts) => join(process.env.HZSH_REFERENCE, ...parts);

export const scratch = mkdtempSync(join(tmpdir(), "hzsh-site-"));
after(() => rmSync(scratch, { recursive: true }));

/** Each request that the server has had, as its method and path. */
export const served = [];

// The plainest of hosts: it has the site in a folder, knows few types, and compresses nothing.
const FOLDER = "/class/hzsh/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };
const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const name = pathname.replace(FOLDER, "") || "index.html";
  served.push(`${request.method} ${name}`);
  if (!readdirSync(process.env.HZSH_SITE).includes(name)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(readFileSync(join(process.env.HZSH_SITE, name)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

export const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;

/** Returns a tab with nothing stored, which agrees to every question. */
export async function blankTab(t, size = DESKTOP) {
  const page = await newTab(t, size);
  page.context().setDefaultTimeout(120_000);
  page.on("dialog", (dialog) => dialog.accept());
  return page;
}

/** Opens the site in a new tab, and waits for whatever it runs at first. */
export async function visit(t, size = DESKTOP, fragment = "") {
  const page = await blankTab(t, size);
  await page.goto(address + fragment);
  await idle(page);
  return page;
}

export const idle = (page) => page.locator("#status", { hasText: "Ready" }).waitFor();
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).last().click();
export const goTo = (page, name) => page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const outputOf = (page) => page.getByRole("log").innerText();

export async function textOf(page, name) {
  return (await field(page, name).locator(".cm-line").allTextContents()).join("\n");
}

/** Replaces all that an editor holds. */
export async function write(page, name, source) {
  await field(page, name).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

/** Runs a script, and returns the text of its output. */
export async function run(page, source) {
  await write(page, "Script", source);
  await press(page, "Run");
  await idle(page);
  return outputOf(page);
}

/** Runs one input at the prompt, and returns the text of its output. */
export async function evaluate(page, source) {
  await write(page, "Prompt", source);
  await page.keyboard.press("ControlOrMeta+Enter");
  await idle(page);
  return page.locator("#log > .transcript").last().innerText();
}

/** Returns the name and the bytes of the download that an action starts. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Drags files and folders from the disk onto the editor, as a file manager does. */
export async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 130, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/** Runs the native hzsh in the scratch folder, and returns its standard output whatever its exit code. */
export function native(...args) {
  const env = { ...process.env, HZSH_VANILLA: "none", HZSH_CACHE: "off" };
  try {
    return execFileSync(process.env.HZSH_BINARY, args, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    assert.equal(error.status, 1, error.stderr);
    return error.stdout;
  }
}

/** Writes a file in the scratch folder, and returns its path. */
export function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Zips a folder into the scratch folder, and returns the zip's path. */
export function zipOf(folder, name) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return scratchFile(name, zipSync(Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]))));
}

/** Leaves the words of some text, since the page and a terminal break lines in other places. */
export const wordsOf = (text) => text.trim().split(/\s+/).join(" ");
