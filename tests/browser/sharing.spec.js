import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import jsQR from "jsqr";
import { CHAPTERS, DECKS, expect, PAGE, test } from "./lab.js";

const PUBLIC = "https://course.test/lab.html";

async function exported(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(`[data-export="${name}"]`).click(),
  ]);
  return readFileSync(await download.path());
}

async function publish(page, address) {
  await page.locator("[name=address]").fill(address);
  await page.keyboard.press("Enter");
}

test("a local file asks once for its public address, and the QR code holds the exact state", async ({
  lab,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open("two-weights?a=0.5&b=0.5&present=1");
  await page.keyboard.press("q");
  await expect(page.locator(".qr canvas")).toHaveCount(0);
  await publish(page, "javascript:alert(1)");
  await expect(page.getByRole("dialog")).toContainText("not a web address");
  await publish(page, PUBLIC);

  await page.reload();
  await lab.settled();
  await page.keyboard.press("q");
  await expect(page.locator("[name=address]")).toBeHidden();
  const link = `${PUBLIC}#/two-weights?a=0.5&b=0.5`;
  await page.getByRole("button", { name: "Copy link" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  const side = 300;
  const pixels = await page.locator(".qr canvas").evaluate((code, side) => {
    const scan = new OffscreenCanvas(side, side).getContext("2d");
    scan.imageSmoothingEnabled = false;
    scan.drawImage(code, 0, 0, side, side);
    return [...scan.getImageData(0, 0, side, side).data];
  }, side);
  expect(jsQR(Uint8ClampedArray.from(pixels), side, side).data).toBe(link);
});

test("the embed snippet, pasted into a course page, shows only what was ticked", async ({ lab, page }) => {
  await lab.open("two-weights?a=0&b=0");
  await page.locator("#share").click();
  await publish(page, PUBLIC);
  await page.getByText("Embed in a course page").click();
  for (const box of await page.locator("dialog [type=checkbox]").all()) {
    await box.setChecked(["gamma2", "t", "hypotheses"].includes(await box.getAttribute("value")));
  }
  const snippet = await page.getByRole("textbox", { name: "Snippet" }).inputValue();
  expect(snippet).toContain('sandbox="allow-scripts"');

  lab.allow("https://course.test/");
  await page.route(PUBLIC, (route) => route.fulfill({ path: fileURLToPath(PAGE) }));
  await page.route("https://course.test/", (route) =>
    route.fulfill({ contentType: "text/html; charset=utf-8", body: snippet }),
  );
  await page.goto("https://course.test/");
  const frame = page.frameLocator("iframe");
  await expect(frame.locator("[data-verdict]")).toContainText("pruned exactly");
  await expect(frame.locator("figure")).toHaveCount(1);
  expect(await frame.locator("[data-box]").evaluateAll((all) => all.map((box) => box.dataset.box))).toEqual([
    "t",
    "gamma2",
  ]);
  await frame.locator("[name=gamma2]").press("End");
  await expect(frame.locator("[data-verdict]")).toContainText("Your γ");
});

/** The system's sine and WebAssembly's differ in the last place, and an SVM stops at a tolerance. */
function withinAnEighthOfAPixel(got, wanted) {
  const COORDINATE = /(?<=(?:points|c?[xy])="[\d, ]*)\d+/g;
  const others = wanted.match(COORDINATE).values();
  return got.replace(COORDINATE, (own) => {
    const other = others.next().value;
    return Math.abs(own - other) <= 1 ? other : own;
  });
}

for (const id of CHAPTERS) {
  test(`${id || "home"}: each exported SVG parses and matches the snapshot`, async ({ lab, page }) => {
    const snapshot = readFileSync(new URL(`../snapshots/${id || "home"}.snap.svg`, import.meta.url), "utf8");
    // Without a stage it has the panels that the command draws.
    await lab.open(`${id}?controls=`);
    const names = await page.$$eval("figure", (figures) => figures.map((figure) => figure.dataset.figure));
    await page.locator("#share").click();
    for (const name of names) {
      const svg = (await exported(page, `${name}.svg`)).toString();
      const [got, wanted] = await page.evaluate(
        ([name, ...texts]) =>
          texts.map((text) => {
            const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
            return (
              parsed.querySelector("parsererror")?.textContent ??
              parsed.querySelector(`[data-figure="${name}"]`).innerHTML
            );
          }),
        [name, svg, snapshot],
      );
      const drawn = id === "benchmarks" ? withinAnEighthOfAPixel(got, wanted) : got;
      expect(drawn.split("\n"), name).toEqual(wanted.split("\n"));
      expect(svg).toContain(`Sparsity Lab #/${id}`);
    }
  });
}

test("a PNG is 2,640 pixels wide, and the SVG and CSV are captioned with every setting", async ({
  lab,
  page,
}) => {
  await lab.open("dual-form?gamma=3");
  await page.locator("#share").click();
  const png = await exported(page, "gaussians.png");
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16)]).toEqual(["PNG", 2640]);
  expect(png.length).toBeGreaterThan(100_000);
  for (const format of ["svg", "csv"]) {
    expect((await exported(page, `gaussians.${format}`)).toString()).toMatch(
      /a\s=\s0.01; b\s=\s0.01; γ\s=\s3/,
    );
  }
});

test("a table's own words stay text in every export", async ({ lab, page }) => {
  await lab.open("your-data");
  const rows = Array.from({ length: 30 }, (_, i) => `${i},${Math.sin(i / 3)}`);
  const buffer = Buffer.from(["=1+1,<script>&", ...rows].join("\n"));
  await page.locator("[type=file]").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await lab.settled();
  await page.locator("#share").click();
  await expect(page.getByRole("dialog")).toContainText("never your table");
  expect((await exported(page, "fit.svg")).toString()).toContain("&lt;script&gt;&amp;");
  expect((await exported(page, "fit.csv")).toString()).not.toMatch(/(^|[,;])\s*"?=/m);
});

test("whatever is embedded fits the snippet's frame, in a narrow column and a wide one", async ({
  lab,
  page,
}) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  const beats = DECKS.flatMap((deck) => [1, 4, 5].map((beat) => `${deck}?beat=${beat}&reveal=1`));
  const overflows = [];
  for (const link of [...CHAPTERS, ...beats]) {
    await page.setViewportSize({ width: 1280, height: 720 });
    await lab.open(link);
    await page.locator("#share").click();
    const snippet = await page.locator("[aria-label=Snippet]").inputValue();
    const height = Number(snippet.match(/height="(\d+)"/)[1]);
    await lab.open(snippet.match(/#\/([^"]*)"/)[1].replaceAll("&amp;", "&"));
    for (const width of [1200, link.startsWith("lecture") ? 700 : 740]) {
      await page.setViewportSize({ width, height });
      await lab.settled();
      const needed = await page.evaluate(() => document.documentElement.scrollHeight);
      if (needed > height) overflows.push(`${link} needs ${needed} of ${height} at ${width}`);
    }
  }
  expect(overflows).toEqual([]);
});
