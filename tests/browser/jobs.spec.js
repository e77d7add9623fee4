import { expect, test } from "./lab.js";

test("a fit runs in a worker, and can be stepped, played and linked to", async ({ lab, page }) => {
  await lab.open("many-weights?step=0");
  expect([page.workers().length, await lab.readout("kept")]).toEqual([1, 100]);
  await page.getByRole("button", { name: "Step forward" }).click();
  expect(await lab.key("step")).toBe("1");
  await page.getByRole("button", { name: "Play the fit" }).click();
  await expect(lab.verdict).toContainText("weights survive", { timeout: 60_000 });
  expect(await lab.readout("kept")).toBeLessThanOrEqual(10);
});

test("the newest request wins, and the page is busy until it has", async ({ lab, page }) => {
  await lab.bench("many-weights?method=em");
  const kept = await lab.readout("kept");
  const state = await lab.slider("a").evaluate(async (slider) => {
    for (const position of [300, 250, 200, 0]) {
      slider.value = position;
      slider.dispatchEvent(new Event("input"));
      if (position === 250) window.midway = document.documentElement.dataset.state;
      await new Promise(requestAnimationFrame);
    }
    return window.midway;
  });
  expect(state).toBe("busy");
  await lab.settled();
  expect(await lab.readout("kept")).toBe(kept);
  await lab.slider("a").press("End");
  await lab.settled();
  await expect(page.locator("[data-verdict]")).toContainText("All 100 weights are kept");
});

test("a fit is never shown over other data than its own", async ({ lab }) => {
  await lab.bench("many-weights");
  const keptAtOnce = await lab.slider("seed").evaluate((slider) => {
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    return document.querySelector("[data-readout=kept]").dataset.value;
  });
  expect(keptAtOnce).toBe("null");
});

test("jobs run on the page where workers are forbidden", async ({ lab, page }) => {
  await page.addInitScript(() => delete window.Worker);
  await lab.open("many-weights");
  await expect(lab.verdict).toContainText("weights survive");
});

test("the scene and the prior follow the reader through the chapters", async ({ lab, page }) => {
  await lab.open("two-weights?a=1&b=1&scene=both_kept");
  const best = await lab.readout("best_gamma");
  for (const chapter of ["many-weights", "evidence", "limit"]) {
    await page.getByRole("link", { name: "Contents" }).click();
    await page.locator(`.card[href^="#/${chapter}"]`).click();
    await lab.settled();
  }
  expect(await lab.readout("best_gamma")).toEqual(best);
});

test("dragging the start on the map moves the Gaussian beside it, down to exactly 0", async ({ lab }) => {
  await lab.bench("evidence");
  const before = await lab.centre(lab.handle("plane", "gamma2"));
  await lab.drag(lab.handle("landscape", "start"), 0, 300);
  expect(await lab.key("gamma2")).toBe("0");
  expect((await lab.centre(lab.handle("plane", "gamma2"))).y).toBeGreaterThan(before.y + 20);
});

test("arrow keys cross the gap to a zero strip and back", async ({ lab }) => {
  await lab.open("evidence?gamma1=0.001&gamma2=1");
  const start = lab.handle("landscape", "start");
  await start.press("ArrowLeft");
  expect(await lab.key("gamma1")).toBe("0");
  await start.press("ArrowRight");
  expect(await lab.key("gamma1")).toBe("0.001");
});
