import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import {
  assay,
  here,
  launch,
  oneOfEachKind,
  program,
  serveUnderSubPath,
  temporaryFolder,
  watchedPage,
} from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const work = temporaryFolder();
const site = path.join(work, "site");
const bundled = path.join(work, "bundled");
assay("build", path.join(here, "record"), "--out", site, "--cache", path.join(work, "cache"));
assay("site", path.join(here, "../.."), "--out", bundled, "--cache", path.join(work, "cache"));

const onDisk = pathToFileURL(site + "/").href;
const served = await serveUnderSubPath(site);
const browser = await launch();
after(() => browser.close());

/** @param {string} folder */
const pagesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));

/**
 * A test that also fails if anything goes wrong on its page.
 * @param {string} name
 * @param {string} base
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function pageTest(name, base, steps, options) {
  test(name, async (context) => {
    const { page, faults } = await watchedPage(browser, base, options);
    context.after(() => page.close());
    await steps(page);
    assert.deepEqual(faults, []);
  });
}

/**
 * The codes of the results for `query`, in the open search box.
 * @param {Page} page
 * @param {string} query
 */
async function search(page, query) {
  await page.getByRole("status").filter({ hasText: "Esc to close" }).waitFor();
  await page.locator("dialog input").fill(query);
  return page.locator("dialog li .code").allTextContents();
}

for (const [how, base] of [
  ["from disk", onDisk],
  ["under a sub-path", served],
]) {
  pageTest(`${how}: search loads when used and finds codes, numbers and words`, base, async (page) => {
    await page.goto(base + "browse/scheme/lit.html");
    assert.equal(await page.locator("script[src*=search]").count(), 0);
    await page.keyboard.press("/");
    for (const query of ["lit-11", "LIT 11", "LIT-011", "lit11"])
      assert.equal((await search(page, query))[0], "LIT-011");
    assert.deepEqual(await search(page, "2305.13240"), ["LIT-011"]);
    for (const query of ["GRÖSSE", "深度", "telepho", "1,200 costs"])
      assert.deepEqual(await search(page, query), ["SOTA-001"]);
    for (const query of ["private remark", "31.83", "((("]) assert.deepEqual(await search(page, query), []);
    assert.equal((await search(page, "31.82"))[0], "LIT-011");
    await page.locator("dialog li mark", { hasText: "31.82" }).first().waitFor();
    await page.keyboard.press("Enter");
    await page.waitForURL(base + "records/LIT-011.html");
  });

  pageTest(`${how}: a reader goes from the front page through mathematics to a plot`, base, async (page) => {
    await page.goto(base + "index.html");
    await page.locator(".cards a[href$='SOTA-001.html']").click();
    await page.locator(".math.display .katex .mfrac").waitFor();
    assert.equal(await page.locator(".prose .math:not(.typeset)").textContent(), "\\nosuchmacro{x}");
    assert.notEqual(await page.evaluate(async () => (await document.fonts.load("1em KaTeX_Main")).length), 0);
    assert.equal(await page.getByAltText("A square").evaluate((image) => image.clientWidth), 40);

    await page.locator("mark", { hasText: "falls with the layer" }).first().click();
    await page.waitForURL(base + "claims/rate.html");
    const plot = page.getByRole("img", { name: "Stream change against layer" });
    assert.ok(((await plot.boundingBox())?.height ?? 0) > 200);
    assert.equal(await plot.locator(".series-1.thread path").count(), 6);
  });

  pageTest(`${how}: pointing at a code previews its document`, base, async (page) => {
    await page.goto(base + "records/SOTA-001.html");
    await page.locator(".lede a.ref").hover();
    await page.getByRole("tooltip").getByText("The summary of the paper.").waitFor();
  });
}

pageTest("search forgives plurals, spellings, hyphens and half a word", onDisk, async (page) => {
  await page.goto(onDisk + "index.html");
  await page.keyboard.press("/");
  const queries = ["telephones", "quantities", "normalization", "warmup", "warm u", "side ways", "smallmodel"];
  for (const query of queries) assert.ok((await search(page, query)).includes("SOTA-001"), query);
  assert.ok((await search(page, "lit-0")).includes("LIT-011"));
});

pageTest("a filter forgives too, and a filtered table says so on paper", onDisk, async (page) => {
  await page.goto(onDisk + "index.html");
  for (const [query, ids] of /** @type {const} */ ([
    ["-1/2", ["rate"]],
    ["sota-2", ["hostile"]],
    ["fullscale", ["full-scale"]],
    ["LAYERS", ["rate"]],
  ])) {
    await page.getByLabel("Filter the claims").fill(query);
    assert.deepEqual(await page.locator("table.claims tr:visible .id").allTextContents(), ids, query);
  }
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.getByText("1 of 6, with “LAYERS”").isVisible());
});

pageTest("hostile text stays text on every page, in search and in previews", onDisk, async (page) => {
  const assertInert = async () => {
    const active = "body script, iframe, body style, [onerror], [onload], [onmouseover], [href^='javascript:' i]";
    assert.equal(await page.locator(active).count(), 0, page.url());
    assert.equal(await page.evaluate(() => "ran" in window), false, page.url());
  };
  for (const address of pagesIn(site)) {
    await page.goto(onDisk + address);
    await assertInert();
  }
  await page.goto(onDisk + "records/SOTA-001.html");
  await page.locator(".graph a[href$='SOTA-002.html']").hover();
  await page.getByRole("tooltip").getByText("</title><script>").waitFor();
  await page.keyboard.press("Control+k");
  assert.equal((await search(page, "hostile <script>"))[0], "SOTA-002");
  assert.deepEqual(await search(page, "script large model"), ["full-scale"]);
  await page.locator("dialog li mark", { hasText: "script" }).first().waitFor();
  await assertInert();
});

pageTest("no link is dead, in the test record or the bundled one", onDisk, async (page) => {
  await page.goto(onDisk + "index.html");
  const files = [site, bundled].flatMap((folder) => pagesIn(folder).map((file) => path.join(folder, file)));
  const parsed = await page.evaluate(
    (sources) =>
      sources.map((source) => {
        const tree = new DOMParser().parseFromString(source, "text/html");
        const values = (/** @type {string} */ name) =>
          [...tree.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name) ?? "");
        return { ids: values("id"), links: [...values("href"), ...values("src")] };
      }),
    files.map((file) => readFileSync(file, "utf8")),
  );
  assert.ok(files.length > 50);
  const dead = files.flatMap((file, index) =>
    parsed[index].links
      .map((link) => new URL(link, pathToFileURL(file)))
      .filter((url) => url.protocol === "file:")
      .filter((url) => {
        const target = fileURLToPath(url);
        const ids = parsed[files.indexOf(target)]?.ids ?? [];
        return !existsSync(target) || (url.hash && !ids.includes(decodeURIComponent(url.hash.slice(1))));
      })
      .map((url) => `${file}: ${url}`),
  );
  assert.deepEqual(dead, []);
});

for (const [name, options] of /** @type {const} */ ([
  ["wide and light", { colorScheme: "light" }],
  ["narrow and dark", { colorScheme: "dark", viewport: { width: 360, height: 700 } }],
])) {
  pageTest(
    `${name}: pages fit the screen and have no serious accessibility fault`,
    onDisk,
    async (page) => {
      for (const address of oneOfEachKind) {
        await page.goto(`${onDisk}${address}.html`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, address);
        if (address === "browse/index") {
          await page.getByRole("button", { name: "Search" }).click();
          await search(page, "paper");
        }
        /** @type {axe.AxeResults} */
        const { violations } = await page.evaluate(
          `${axe.source}; axe.run({ resultTypes: ["violations"], preload: false })`,
        );
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.deepEqual(
          serious.flatMap(({ id, nodes }) => nodes.map((node) => `${address}: ${id}: ${node.html}`)),
          [],
        );
      }
    },
    options,
  );
}

pageTest(
  "a long formula breaks into lines on a phone, and hides nothing",
  onDisk,
  async (page) => {
    await page.goto(onDisk + "records/SOTA-001.html");
    const formula = page.locator(".math.display.typeset", { hasText: "a_{last}" });
    assert.equal(await formula.evaluate((each) => each.scrollWidth - each.clientWidth), 0);
  },
  { viewport: { width: 390, height: 700 } },
);

pageTest("the chosen theme lasts from page to page, and print is light", served, async (page) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(served + "index.html");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.goto(served + "claims/cost.html");
  assert.notEqual(await paper(), "rgb(255, 255, 255)");
  await page.emulateMedia({ media: "print" });
  assert.equal(await paper(), "rgb(255, 255, 255)");
  assert.equal(await page.locator(".bar").isVisible(), false);
});

pageTest(
  "without scripts the text, its TeX and the way to the evidence remain",
  onDisk,
  async (page) => {
    await page.goto(onDisk + "records/SOTA-001.html");
    assert.ok(await page.getByText("\\hat{m}_{t} / \\sqrt{\\hat{v}_{t}}").isVisible());
    assert.equal(await page.getByRole("button").count(), 0);
    await page.getByRole("link", { name: "refuted", exact: true }).click();
    assert.ok(await page.getByRole("heading", { name: "This claim is refuted." }).isVisible());
  },
  { javaScriptEnabled: false },
);

test("assay serve reloads the page on a change, and shows the findings of a broken one", async (context) => {
  const root = path.join(work, "live");
  cpSync(path.join(here, "record"), root, { recursive: true });
  const server = spawn(program, ["serve", root, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const base = /http:\S+/.exec(String((await once(server.stdout, "data"))[0]))?.[0] ?? "";
  const { page, faults } = await watchedPage(browser, base);
  const file = path.join(root, "records/LIT-011.md");
  const text = readFileSync(file, "utf8");

  await page.goto(base + "records/LIT-011.html");
  writeFileSync(file, text.replace("title: A paper", "title: Broken: a paper"));
  await page.locator(".live", { hasText: "records/LIT-011.md:2" }).waitFor();
  writeFileSync(file, text.replace("A paper with", "A mended paper with"));
  await page.getByRole("heading", { name: "A mended paper with a table" }).waitFor();

  // A save that leaves this page as it is renews the findings, and neither reloads it nor opens them.
  await page.evaluate(() => (document.body.id = "kept"));
  writeFileSync(path.join(root, "records/SOTA-003.md"), "---\ntitle: New\nstatus: Active\n---\n\n[a](gone.md)\n");
  await page.locator("#kept .live:not([open])", { hasText: "gone.md" }).waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});
