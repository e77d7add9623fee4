// Inkscape and many converters draw with librsvg, which ignores an SVG's own font.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { rsvgPath } from "../../scripts/lib/browser.mjs";
import { expect, test } from "./lab.js";

/** Runs in the page: the columns at the right edge that hold any ink, and the ink in all. */
async function inkIn(base64) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const dark = (x, width) =>
    context.getImageData(x, 0, width, image.height).data.filter((v) => v < 200).length;
  return { atEdge: dark(image.width - 4, 4), inAll: dark(0, image.width) };
}

test("in librsvg a caption stays on the sheet in any font, and strong text is strong", async ({
  lab,
  page,
}) => {
  const rsvg = rsvgPath();
  test.skip(!rsvg && !process.env.CI, "No librsvg was found: install librsvg2-bin, or set RSVG");
  const ink = (svg) => page.evaluate(inkIn, execFileSync(rsvg, { input: svg }).toString("base64"));
  const long =
    "two-weights?phi=1,0.7,0,0.7,1,0,1,1,0,1&t=5,0.7,5.9,4.2,-0.4&gamma1=3.333&gamma2=0.1234&noise_variance=0.888";
  for (const link of [long, "evidence", "mixture", "laplace", "machines"]) {
    await lab.open(link);
    await page.locator("#share").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator("[data-export$=svg]").first().click(),
    ]);
    const svg = readFileSync(await download.path(), "utf8");
    const widest = svg.replace(/font-family="[^"]*"/, 'font-family="DejaVu Sans"');
    expect([(await ink(svg)).atEdge, (await ink(widest)).atEdge], link).toEqual([0, 0]);
    const light = svg.replaceAll(/font-weight="\d+"/g, 'font-weight="400"');
    expect((await ink(svg)).inAll, link).toBeGreaterThan((await ink(light)).inAll);
  }
});
