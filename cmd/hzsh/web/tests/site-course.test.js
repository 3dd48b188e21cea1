// The course.
import assert from "node:assert/strict";
import { test } from "node:test";

import { evaluate, goTo, idle, native, press, textOf, visit, write } from "./site.js";

const verdictOf = (page) => page.locator("#verdict").innerText();

async function check(page, answer) {
  await write(page, "Your answer", answer);
  await press(page, "Check my answer");
  await idle(page);
  return verdictOf(page);
}

test("every lesson runs, shows a picture, and takes its solution", async (t) => {
  const page = await visit(t, undefined, "#course");
  const titles = [...native("learn", "--list").matchAll(/^ *\d+ {2}(.+?) {2}/gm)].map(([, title]) => title);
  assert.deepEqual(await page.locator("#lessons a > :first-child").allInnerTexts(), titles);

  await page.getByRole("link", { name: titles[0] }).click();
  for (const [i, title] of titles.entries()) {
    await page.getByRole("heading", { name: `${i + 1}. ${title}` }).waitFor();
    await press(page, "Solution");
    assert.ok((await page.locator("#pages figure").count()) > 0, title);
    // The button runs the whole lesson again, and the prompt does not.
    const give = i === 0 ? check : evaluate;
    assert.match(await give(page, await page.locator(".solution").innerText()), /^Right\./m, title);
    await page.getByRole("link", { name: /→$/ }).click();
  }
  await page.reload();
  await page.getByText(`${titles.length} of ${titles.length} done`).waitFor();
  await press(page, "Start over");
  await page.getByText(`0 of ${titles.length} done`).waitFor();
});

test("a wrong answer is told why, and is still there after Stop and a reload", async (t) => {
  const page = await visit(t, undefined, "#course/trees");
  assert.match(await check(page, "answer = plain"), /^Not yet\.\s+Its crown reaches no further/);
  assert.match(await check(page, "plain = None"), /There is no answer to check/);
  assert.match(await check(page, "answer = plain.replace(x = 1)"), /answer.star:1:23/);
  await page.locator("#answer .cm-lintRange-error").waitFor();
  for (const count of [1, 2]) {
    await press(page, "Hint");
    await page.getByText(`Hint ${count} of 2`).waitFor();
  }

  await write(page, "Your answer", "while True: pass");
  await press(page, "Check my answer");
  await press(page, "Stop");
  assert.match(await verdictOf(page), /Stopped/);
  assert.match(await evaluate(page, "plain.trunk_placer"), /straight_trunk_placer\(.*5/);
  await page.reload();
  await idle(page);
  assert.equal(await textOf(page, "Your answer"), "while True: pass");

  assert.match(await evaluate(page, native("learn", "trees", "--solution")), /Right\./);
  await goTo(page, "Course");
  await page.getByRole("link", { name: /Trees.*Done/ }).waitFor();
  assert.match(await evaluate(page, "plain"), /undefined: plain/);
});
