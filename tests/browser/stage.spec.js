// The stage: how large the figures are, that the limit shows, and that chapters follow their prose.

import { CHAPTERS, expect, PHONE, test } from "./lab.js";

const panels = (page) => page.$$eval("figure", (nodes) => nodes.map((node) => node.dataset.figure));

/** Of the home page's figures, as one array of RGBA bytes each, kept in the page. */
function changedPixels(page) {
  return page.evaluate(() => {
    const now = [...document.querySelectorAll("figure canvas")].map(
      (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data,
    );
    const before = window.earlierPixels ?? now;
    window.earlierPixels = now;
    let count = 0;
    for (const [place, bytes] of now.entries())
      for (let i = 0; i < bytes.length; i += 4) count += Math.abs(bytes[i + 1] - before[place][i + 1]) > 16;
    return count;
  });
}

test("the home page fits its first screen, with a likelihood at least 240 px wide", async ({ lab, page }) => {
  await lab.open("");
  expect(await panels(page)).toEqual(["gaussians", "hypotheses", "wall"]);
  for (const node of await page
    .locator(".board :is(canvas, .play, [type=checkbox], [data-box]):visible")
    .all())
    await expect(node).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".board [type=range]:visible")).toHaveCount(3);
  const width = await page.$eval("[data-figure=hypotheses] canvas", (canvas) => {
    // The outline's blue. Its label has the same ink, but lies within the outline's columns.
    const { data, width } = canvas
      .getContext("2d")
      .getImageData(0, canvas.height / 4, canvas.width, canvas.height);
    const top = canvas.getContext("2d").getImageData(0, 0, canvas.width / 1.4, canvas.height / 4);
    const columns = ({ data, width }) =>
      Array.from({ length: data.length / 4 }, (_, i) => i)
        .filter((i) => data[4 * i] < 60 && data[4 * i + 2] > 180 && data[4 * i + 3] > 0)
        .map((i) => i % width);
    const all = [...columns({ data, width }), ...columns(top)];
    return Math.max(...all) - Math.min(...all);
  });
  test.info().annotations.push({ type: "likelihood, px", description: String(width) });
  expect(width).toBeGreaterThanOrEqual(240);
});

test("each decade from 10⁻² to 10⁻⁸ changes at least 6000 pixels", async ({ lab, page }) => {
  await lab.open("");
  await changedPixels(page);
  for (const value of ["1e-3", "1e-4", "1e-5", "1e-6", "1e-7", "1e-8", "0"]) {
    await lab.type("a", value);
    const count = await changedPixels(page);
    test.info().annotations.push({ type: `to ${value}`, description: String(count) });
    expect(count, value).toBeGreaterThanOrEqual(6000);
  }
});

test("the wall can be dragged into the slot for zero, and back out by keys", async ({ lab }) => {
  await lab.open("");
  const wall = lab.handle("wall", "wall");
  await lab.drag(wall, -200, 0);
  expect(Number(await lab.key("b"))).toBeLessThan(1e-4);
  expect(await lab.key("a")).toBe(await lab.key("b"));
  await lab.drag(wall, -540, 0);
  expect((await lab.readout("best_gamma"))[1]).toBe(0);
  await expect(lab.verdict).toContainText("w₂ is exactly zero");
  await wall.press("ArrowRight");
  expect(await lab.key("b")).toBe("1e-8");
  await wall.press("ArrowLeft");
  expect(await lab.key("b")).toBe("0");
});

test("the switches bring the contours, the paper's hypotheses and log–log axes", async ({ lab, page }) => {
  await lab.open("");
  await page.locator("[name=rivals]").check();
  await expect(page.locator("[data-figure=hypotheses] canvas")).toHaveAttribute(
    "aria-label",
    /Ha 98%, Hb 17%/,
  );
  await page.locator("[name=log_log]").check();
  // An edit in the middle of the turn leaves no picture half turned.
  await lab.type("a", "1e-4");
  await page.locator("[name=contours]").check();
  await lab.drag(lab.handle("landscape", "gammas"), -30, 30);
  expect([await lab.key("gamma1"), await lab.key("gamma2")]).not.toContain(null);
  const figure = () => page.$eval("[data-figure=gaussians] canvas", (canvas) => canvas.toDataURL());
  await page.waitForTimeout(1200);
  const turned = await figure();
  await page.locator("[name=log_log]").uncheck();
  await expect.poll(figure).not.toBe(turned);
  await page.locator("[name=log_log]").check();
  await expect.poll(figure).toBe(turned);
});

test("a plane's frame holds still during a drag, and then follows its scene", async ({ lab, page }) => {
  await lab.open("?gamma1=4&gamma2=1");
  const [fixed, moved] = [lab.handle("hypotheses", "gamma1"), lab.handle("hypotheses", "likelihood")];
  const [before, { x, y }] = [await lab.centre(fixed), await lab.centre(moved)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y - 120, { steps: 4 });
  expect(await lab.centre(fixed)).toEqual(before);
  await page.mouse.up();
  expect(await lab.centre(fixed)).not.toEqual(before);
});

test("Undo, Reset and Pin appear once they have something to do", async ({ lab, page }) => {
  await lab.open("");
  const shown = page.locator(".board #tools button:visible");
  await expect(shown).toHaveCount(0);
  await lab.type("a", "1");
  await expect(shown).toHaveText(["Undo", "Reset", "Pin"]);
});

for (const chapter of CHAPTERS.filter((id) => id !== "" && id !== "your-data")) {
  test(`${chapter} opens on at most two large panels and four sliders`, async ({ lab, page }) => {
    await lab.open(chapter);
    const boxes = await page.$$eval("figure canvas", (nodes) =>
      nodes.map((it) => it.getBoundingClientRect().toJSON()),
    );
    expect(boxes.length).toBeLessThanOrEqual(2);
    expect(boxes.reduce((sum, box) => sum + box.width * box.height, 0) / (1280 * 720)).toBeGreaterThan(0.42);
    expect(new Set(boxes.map((box) => `${box.top} ${box.bottom}`)).size).toBe(1);
    expect(await page.locator("[type=range]:visible").count()).toBeLessThanOrEqual(4);
    for (const node of await page
      .locator(":is(.presets a, .board canvas, .board .control, .toolbar):visible")
      .all())
      await expect(node).toBeInViewport({ ratio: 0.99 });
  });
}

for (const [name, device] of [
  ["a laptop", {}],
  ["a phone", PHONE],
]) {
  test.describe(name, () => {
    test.use(device);

    test("the stage follows the prose, and the link follows the stage", async ({ lab, page }) => {
      await lab.open("modes");
      expect(await panels(page)).toEqual(["estimates"]);
      await page
        .locator("article > section")
        .nth(2)
        .evaluate((node) => node.scrollIntoView());
      await expect.poll(() => panels(page)).toEqual(["predictions"]);
      await expect(lab.slider("new_input")).toBeInViewport();
      await expect.poll(() => lab.key("part")).toBe("3");
      const verdict = await lab.verdict.textContent();
      await page.reload();
      await lab.settled();
      await expect(page.getByRole("heading", { name: "What one γ costs" })).toBeInViewport();
      await expect(lab.verdict).toHaveText(verdict);
      await lab.button("All controls").click();
      expect(await panels(page)).toHaveLength(3);
    });

    test("a panel fills the screen, still live", async ({ lab, page }) => {
      await lab.open("two-weights");
      const figure = page.locator("[data-figure=hypotheses]");
      const small = await figure.boundingBox();
      await figure.getByRole("button", { name: "Fill the screen" }).click();
      expect((await figure.boundingBox()).width).toBeGreaterThan(0.9 * page.viewportSize().width);
      await lab.type("a", "0");
      await expect(lab.verdict).toContainText("pruned exactly");
      await page.keyboard.press("Escape");
      expect(await figure.boundingBox()).toMatchObject({ x: small.x, y: small.y, width: small.width });
    });
  });
}

test("E enlarges the panel under the pointer, in the story too", async ({ lab, page }) => {
  await lab.open("story?beat=4");
  await page.locator('[data-step="4"] [data-figure=draws]').hover();
  await page.keyboard.press("e");
  await expect(page.locator("dialog.enlarged figure:visible")).toHaveAttribute("data-figure", "draws");
  await page.keyboard.press("e");
  await expect(page.locator('[data-step="4"] [data-figure=draws]')).toBeInViewport();
});

test("a preset glides, and ends at its own link", async ({ lab, page }) => {
  await lab.open("two-weights");
  await page.evaluate(() => {
    window.seen = new Set();
    const box = document.querySelector("[data-box=a]");
    const note = () => window.seen.add(box.value) && requestAnimationFrame(note);
    note();
  });
  await page.getByRole("link", { name: "The paper’s figure" }).click();
  await expect(page).toHaveURL(/#\/two-weights\?a=0&b=0$/);
  expect(await page.evaluate(() => window.seen.size)).toBeGreaterThan(2);
});

test("pointing at a curve names it, unless that could tell an answer", async ({ lab, page }) => {
  const pointBeside = async (handle) => {
    const { x, y } = await lab.centre(handle);
    await page.mouse.move(x + 2, y + 28);
  };
  await lab.open("");
  await pointBeside(lab.handle("wall", "wall"));
  await expect(page.getByRole("tooltip")).toContainText(/γ₂ = 0\.01/);
  await lab.open("lecture-1?beat=7");
  await pointBeside(lab.handle("wall", "wall"));
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("a plane zooms and pans by button, key and mouse, and the link holds that", async ({ lab, page }) => {
  await lab.open("two-weights");
  const figure = page.locator("[data-figure=hypotheses]");
  const ranges = async () => (await lab.key("window"))?.split(",").map(Number);
  await figure.getByRole("button", { name: /^Zoom in/ }).click();
  await expect.poll(ranges).toHaveLength(4);
  const [left, right, bottom] = await ranges();
  expect(right - left).toBeLessThan(7);
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await ranges())[0]).toBeGreaterThan(left);
  const { x, y } = await figure.locator("canvas").boundingBox();
  await page.mouse.move(x + 80, y + 60);
  await page.mouse.down();
  await page.mouse.move(x + 80, y + 120, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await ranges())[2]).toBeGreaterThan(bottom + 0.5);
  const zoomed = await lab.pixels();
  await page.reload();
  await lab.settled();
  expect(await lab.pixels()).toBe(zoomed);
  await figure.getByRole("button", { name: "Show the whole plane" }).click();
  await expect.poll(ranges).toBeUndefined();
});
