// Runs the grid-kit command that $GRID_KIT names, and opens what it writes in Chromium.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

// Unlike `import`, this looks in $NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
export const folder = mkdtempSync(join(tmpdir(), "grid-kit-pages-"));
const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export async function gridKit(...args) {
  return (await promisify(execFile)(process.env.GRID_KIT, args, { cwd: folder, maxBuffer: 1 << 26 })).stdout;
}

/** Gives the page to `use`, and then fails if it logged an error or asked for anything that is not on disk. */
export async function visit(name, use, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(pathToFileURL(join(folder, name)).href);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** All that a player draws as it goes through its run, such as "grid board" and "cursor r, c". */
export function sights(player) {
  return player.evaluate((root) => {
    const slider = root.querySelector("input");
    const seen = new Set();
    for (let step = 0; step <= slider.max; step += Math.ceil((Number(slider.max) + 1) / 150)) {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      for (const it of root.querySelectorAll(".picture")) seen.add(`${it.classList[1]} ${it.dataset.name}`);
      for (const it of root.querySelectorAll(".key")) seen.add(`key ${it.dataset.name}`);
      for (const it of root.querySelectorAll(".pictures .cursor")) seen.add(`cursor ${it.textContent}`);
    }
    return [...seen];
  });
}

/** A ! before one says that it must not be seen. */
export function assertSeen(seen, wanted) {
  for (const it of wanted)
    assert.equal(seen.includes(it.replace("!", "")), !it.startsWith("!"), `${it} in ${seen.join(" | ")}`);
}

export async function assertFitsItsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
