// A page shows where an answer is wrong, and says what it leaves out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { everyStep, folder, goTo, gridKit, gridKitWith, learners, traced, visit } from "./harness.mjs";

const text = (page, selector) => page.locator(selector).first().innerText();
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const board = (side, cell) =>
  JSON.stringify(Array.from({ length: side }, (_, r) => Array.from({ length: side }, (_, c) => cell(r, c))));

test("the smallest failing input is shown, with the wrong cell marked", async () =>
  visit(await traced("never-goes-left"), async (page) => {
    assert.match(await text(page, ".verdict"), /wrong answer/);
    assert.deepEqual(await texts(page, ".outcome figcaption"), ["Input", "Your answer", "Expected"]);
    assert.deepEqual(await texts(page, ".outcome mark"), ["X", "O"]);
  }));

test("a page names the file and not its folders", async () => {
  await gridKit("trace", "130", join(folder, "never-goes-left.py"), "-o", "shared.html");
  const page = readFileSync(join(folder, "shared.html"), "utf8");
  assert.ok(page.includes("never-goes-left.py") && !page.includes(folder));
});

test("of a large board, the part round the wrong cell is shown", async () =>
  visit(
    await traced(
      "forgets-the-last-row",
      board(33, (r, c) => (r === 32 && c === 30 ? "O" : "X")),
    ),
    async (page) => {
      assert.deepEqual(await texts(page, ".outcome mark"), ["X", "O"]);
      assert.equal(await text(page, ".outcome .aside"), "Shown: only rows 8 to 32 and columns 8 to 32 of 33 × 33.");
    },
  ));

test("of a long text, the part round the difference is shown", async () =>
  visit(await traced("stops-one-short"), async (page) => {
    assert.match(await text(page, ".value:last-child mark"), /19/);
    assert.match(await text(page, ".value:last-child .aside"), /only 400 of \d+ characters/);
  }));

test("answers that differ only by type say so", async () =>
  visit(await traced("text-for-numbers", "[[0]]"), async (page) => {
    assert.deepEqual(await texts(page, ".outcome mark"), ['"0"', "0"]);
    assert.equal(await text(page, ".outcome .aside"), 'It has a string ("0") where an integer (0) is expected.');
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".pictures .cell").allTextContents(), ['"0"', "0"]);
  }));

test("the largest boards stand side by side, above the controls, on a laptop", async () =>
  visit(
    await traced(
      "changes-in-place",
      board(25, (r, c) => Number((r * r + c) % 3 === 0)),
    ),
    async (page) => {
      const tops = await page.locator(".outcome .value").evaluateAll((all) => all.map((it) => it.offsetTop));
      const controls = await page.locator(".controls").boundingBox();
      assert.deepEqual([tops.length, new Set(tops).size], [3, 1]);
      assert.ok(controls.y + controls.height < 800);
    },
    { viewport: { width: 1280, height: 800 } },
  ));

test("the trace goes through a set in the order that was judged", async () => {
  const input = JSON.stringify([..."abcdefghijklmnopqrstuvwxyz"]) + ", 9";
  await visit(await traced("order-of-a-set", input), async (page) => {
    await page.keyboard.press("End");
    const answer = await text(page, ".value:nth-child(2) .text");
    assert.ok((await text(page, ".narration")).endsWith(`returns ${answer}`));
    assert.equal(await page.locator(".notice").count(), 0);
  });
});

test("a run that ends otherwise than the judged one says so", async () =>
  visit(await traced("reads-the-clock"), async (page) => assert.match(await text(page, ".notice"), /did not end as/)));

test("code that fails only after other cases has no trace that passes", async () => {
  const { stderr } = await traced("keeps-its-counts").catch((failure) => failure);
  assert.match(stderr, /\S\n.*there is no run to trace/);
});

const CUTS = [
  [
    "never-ends",
    '[["O"]]',
    /cut after 10000 steps, which is as many as a page holds. The whole run gave no answer in time.$/,
  ],
  ["crashes-late", board(20, () => 0), /The crash lies past the cut.$/],
  ["sleeps", "5", /cut after 2 steps, because time ran out/],
];
for (const [name, input, notice] of CUTS) {
  test(`a cut says its cause, and what lies past it: ${name}`, async () =>
    visit(await traced(name, input), async (page) => assert.match(await text(page, ".notice"), notice)));
}

test("a large board is drawn where it is in use, and says what is left out", async () =>
  visit(await traced("turns-by-table", "100 100 80 80"), async (page) => {
    await goTo(page, 9000);
    assert.match(await text(page, ".grid figcaption"), /100 × 100, of which only rows \d+ to \d+ and columns \d+ to/);
    assert.match(await text(page, ".key"), /\d+ not shown/);
    assert.ok((await page.locator(".member").count()) > 100);
  }));

test("a long list stays at the item in use", async () => {
  const words = Array.from({ length: 200 }, (_, index) => "ab"[index % 2]);
  await visit(await traced("counts-words", `${JSON.stringify(words)}, 1`), async (page) => {
    const firsts = (await everyStep(page, "[data-name=arr] li:first-child span")).slice(0, 400);
    assert.deepEqual(
      firsts.filter((it, step) => it !== firsts[step - 1]),
      ["0", "80", "160"],
    );
    assert.match(await text(page, "[data-name=arr] figcaption"), /only \d+ of 200/);
  });
});

test("every Python records comprehensions, generators and decorators alike", async () => {
  for (const name of ["comprehension-shadows", "comprehension-in-a-loop", "generator", "cached"]) {
    const { problem, input } = learners.get(name);
    const command = ["trace", problem, `${name}.py`, "--input", input || "[[1,2],[4,3]]", "--json"];
    const story = (json) =>
      JSON.parse(json).steps.map((it) => [it.event, it.line, it.yields, it.frames?.at(-1)?.variables.k]);
    const usual = story(await gridKit(...command));
    for (const [, , , k] of usual) assert.ok(k === undefined || k === 2);
    if (name.endsWith("loop")) assert.equal(usual.length, 8);
    for (const version of ["3.9", "3.13", "3.14"]) {
      const PYTHON = fileURLToPath(new URL(`../../../../target/python${version}/bin/python`, import.meta.url));
      assert.deepEqual(story(await gridKitWith({ PYTHON }, ...command)), usual, `${name} on ${version}`);
    }
  }
});
