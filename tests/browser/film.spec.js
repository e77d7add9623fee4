// Play as a GIF, and figures without their captions.

import { expect, test } from "./lab.js";

/** By the browser's own decoder: the number of frames, and how many pixels differ between the first and the last. */
function framesOf(page, buffer) {
  return page.evaluate(async (base64) => {
    const decoder = new ImageDecoder({ data: Uint8Array.fromBase64(base64), type: "image/gif" });
    await decoder.tracks.ready;
    await decoder.completed;
    const count = decoder.tracks.selectedTrack.frameCount;
    const pixels = async (frameIndex) => {
      const { image } = await decoder.decode({ frameIndex });
      const bytes = new Uint8Array(image.allocationSize());
      await image.copyTo(bytes);
      return new Uint32Array(bytes.buffer);
    };
    const [first, last] = [await pixels(0), await pixels(count - 1)];
    return { count, changed: first.filter((pixel, index) => pixel !== last[index]).length };
  }, buffer.toString("base64"));
}

for (const [link, figure] of [
  ["?a=0.5&b=0.5", "hypotheses"],
  ["many-weights?full=0", "variances"],
]) {
  test(`Play in ${link} saves as a GIF that moves, and the page stays as it was`, async ({ lab, page }) => {
    await lab.open(link);
    const before = [page.url(), await lab.pixels()];
    await page.locator("#share").click();
    const gif = await lab.saved(page.locator(`[data-export="${figure}.gif"]`));
    const { count, changed } = await framesOf(page, gif.buffer);
    expect(count).toBeGreaterThan(8);
    expect(changed).toBeGreaterThan(1000);
    expect([page.url(), await lab.pixels()].join() === before.join()).toBe(true);
  });
}

test("a figure saves without its caption", async ({ lab, page }) => {
  await lab.open("one-weight");
  await page.locator("#share").click();
  const files = async () => [
    await lab.saved(page.locator('[data-export="evidence.svg"]')),
    await lab.saved(page.locator('[data-export="evidence.png"]')),
  ];
  const [svg, png] = await files();
  await page.getByLabel("with its caption").uncheck();
  const [bareSvg, barePng] = await files();
  expect([svg, bareSvg].map(({ buffer }) => buffer.includes("Sparsity Lab"))).toEqual([true, false]);
  expect(barePng.buffer.readUInt32BE(20)).toBeLessThan(png.buffer.readUInt32BE(20));
});
