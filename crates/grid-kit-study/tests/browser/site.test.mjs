import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, assertFitsItsWidth, assertSeen, gridKit, sights, visit } from "./harness.mjs";

await gridKit("study", "-o", "site");

/** What each trace of the lesson on this page must draw for its idea to be seen. */
function ideasOf(page) {
  const [, name] = page.url().match(/\/\d+-([^/]+)\.html$/);
  return JSON.parse(readFileSync(new URL(`../../../${name}/lesson/traces.json`, import.meta.url), "utf8"));
}

test("the index leads through every lesson, each trace shows its idea, and all fits a phone", () =>
  visit(
    "site/index.html",
    async (page) => {
      await assertFitsItsWidth(page);
      const count = await page.locator(".cards a").count();
      await page.locator(".cards a").first().click();
      for (let place = 1; place <= count; place++) {
        await page.locator(".solution > summary").click();
        const ideas = Object.entries(ideasOf(page));
        assert.equal(await page.locator(".player").count(), ideas.length, page.url());
        for (const [approach, wanted] of ideas) {
          assertSeen(await sights(page.getByLabel(`Trace of ${approach}`)), wanted);
        }
        await assertFitsItsWidth(page);
        if (place < count) await Promise.all([page.waitForEvent("load"), page.locator("[rel=next]").click()]);
      }
    },
    PHONE,
  ));

test("nothing is given away until it is opened, and hints open one at a time", () =>
  visit("site/130-surrounded-regions.html", async (page) => {
    assert.doesNotMatch(await page.locator("main").innerText(), /union-find|third letter|Hint 2/);
    for (const hint of [1, 2, 3]) {
      await page.getByText(`Hint ${hint}`).focus();
      await page.keyboard.press("Enter");
      assert.equal(await page.locator(".hint > p:visible").count(), hint);
    }
    const said = (await gridKit("explain", "130", "--hint", "3")).replace(/\s+/g, " ");
    for (const hint of await page.locator(".hint > p").allInnerTexts()) assert.ok(said.includes(hint), hint);
  }));

test("each answer and a trap are copied as they are printed", () =>
  visit("site/959-regions-by-slashes.html", async (page) => {
    const copied = async (button) => {
      await button.click();
      await button.getByText("Copied").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await page.locator(".solution > summary").click();
    for (const language of ["python", "cpp", "java", "rust"]) {
      assert.equal(
        await copied(page.locator(".tabs .copy:visible")),
        await gridKit("explain", "959", "--code", language),
      );
      await page.locator(".tabs :checked").press("ArrowRight");
    }
    assert.equal(await gridKit("solve", "959", await copied(page.locator(".traps .copy").first())), "2\n");
  }));

test("keys move only the player that has the focus", () =>
  visit("site/130-surrounded-regions.html", async (page) => {
    await page.locator(".solution > summary").click();
    await page.locator(".player").nth(1).press("ArrowRight");
    const steps = await page.locator(".position").allInnerTexts();
    assert.deepEqual(
      steps.map((it) => it.split(" ")[1]),
      ["1", "2", "1"],
    );
  }));
