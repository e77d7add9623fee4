import { expect, PHONE, test } from "./lab.js";

test("play takes a = b from 1 to exactly 0, and can be paused and scrubbed", async ({ lab, page }) => {
  await page.clock.install();
  await lab.bench("?gamma1=1&gamma2=1");
  await page.clock.pauseAt(Date.now() + 60_000);
  const play = page.locator("[data-play]");
  await play.click();
  await expect(lab.slider("a")).toHaveAttribute("aria-valuetext", "1");
  await page.clock.runFor(4500);
  await play.click();
  const paused = await lab.key("b");
  await page.clock.runFor(1000);
  expect(await lab.key("b")).toBe(paused);
  await expect(lab.verdict).toContainText("w₂ is small but not zero");

  await lab.slider("sweep").press("ArrowLeft");
  expect(Number(await lab.key("b"))).toBeGreaterThan(Number(paused));
  await play.click();
  await page.clock.runFor(4000);
  await expect(lab.verdict).toContainText("w₂ is exactly zero");
  expect([await lab.key("a"), await lab.readout("best_gamma")]).toEqual(["0", [24, 0]]);
  await expect(play).toContainText("Take a and b to 0");
});

test("with reduced motion, play shows the end at once", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("");
  await page.locator("[data-play]").click();
  await lab.settled();
  expect(await lab.readout("best_gamma")).toEqual([24, 0]);
});

test("a log slider steps from exactly 0 to 1e-8 and back", async ({ lab }) => {
  await lab.open("dual-form?a=0&b=0");
  await lab.slider("a").press("ArrowRight");
  expect([await lab.key("a"), await lab.key("b")]).toEqual(["1e-8", "1e-8"]);
  await lab.slider("a").press("ArrowLeft");
  expect(await lab.key("b")).toBe("0");
});

test("a number box goes past its slider, and keeps refused text to be corrected", async ({ lab, page }) => {
  await lab.open("dual-form");
  await lab.type("gamma", "1e12");
  await lab.type("gamma", "<b>two</b>");
  await expect(lab.alert).toContainText("gamma must be a number such as 0.5 or 1e-4, not “<b>two</b>”");
  await expect(page.locator("[data-box=gamma]")).toHaveValue("<b>two</b>");
  expect(await lab.key("gamma")).toBe("1e12");
  await lab.type("gamma", "2");
  await expect(lab.alert).toHaveCount(0);
});

test("the contact point follows the mouse in either panel, leaving trails", async ({ lab }) => {
  for (const [figure, id] of [
    ["tangents", "contact-y"],
    ["gaussians", "contact-w"],
  ]) {
    await lab.open("dual-form");
    const before = await lab.centre(lab.handle(figure, id));
    await lab.drag(lab.handle(figure, id), 80, 0);
    expect((await lab.centre(lab.handle(figure, id))).x - before.x).toBeCloseTo(80, -0.5);
    expect(await lab.key("trail")).toBe(`2,${await lab.key("gamma")}`);
  }
});

test("arrow keys take a handle to exactly zero and out again", async ({ lab }) => {
  await lab.open("two-weights?a=0&b=0&gamma1=9&gamma2=0.2");
  const handle = lab.handle("hypotheses", "gamma2");
  await handle.press("Shift+ArrowDown");
  expect([await lab.key("gamma2"), (await lab.readout("posterior_mean"))[1]]).toEqual(["0", 0]);
  await handle.press("ArrowUp");
  expect(Number(await lab.key("gamma2"))).toBeGreaterThan(0);
});

test("dragging the likelihood off the axis brings the pruned weight back", async ({ lab }) => {
  await lab.open("two-weights?a=0&b=0");
  await lab.drag(lab.handle("overlap", "likelihood"), 0, -60);
  await expect(lab.verdict).toContainText("Both weights are kept");
});

test("pointing at a term picks out its curve", async ({ lab, page }) => {
  await lab.open("dual-form");
  const plain = await lab.pixels();
  await page.locator(".equation .bound").first().hover();
  expect((await lab.pixels()) === plain).toBe(false);
  await page.mouse.move(0, 0);
  expect((await lab.pixels()) === plain).toBe(true);
});

test("canvases follow the window's size and the theme", async ({ lab, page }) => {
  await lab.open("two-weights");
  const canvas = page.locator("canvas").first();
  const corner = () =>
    canvas.evaluate((node) =>
      node
        .getContext("2d")
        .getImageData(node.width - 1, 0, 1, 1)
        .data.join(),
    );
  await page.setViewportSize({ width: 1700, height: 1000 });
  await expect.poll(() => canvas.evaluate((node) => Math.abs(node.width - node.clientWidth))).toBeLessThan(2);
  await expect.poll(corner).toBe("255,255,255,255");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(corner).toBe("18,18,18,255");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await expect.poll(corner).toBe("255,255,255,255");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger drags a handle, and scrolls from anywhere else, even a slider", async ({ lab, page }) => {
    await lab.open("two-weights");
    const session = await page.context().newCDPSession(page);
    const swipeUp = async ({ x, y }) => {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      for (let step = 1; step <= 6; step++) {
        await session.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: [{ x, y: y - 10 * step }],
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const start = await lab.centre(lab.handle("hypotheses", "likelihood"));
    await swipeUp(start);
    await expect(lab.verdict).toContainText("Both weights are kept");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await swipeUp({ x: start.x, y: start.y + 100 });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);

    await lab.open("");
    await lab.slider("a").scrollIntoViewIfNeeded();
    await swipeUp(await lab.centre(lab.slider("a")));
    await expect(lab.slider("a")).toHaveAttribute("aria-valuetext", "0.01");
    expect(await lab.key("a")).toBe(null);
    await lab.slider("a").tap();
    await expect(lab.slider("a")).not.toHaveAttribute("aria-valuetext", "0.01");
  });
});

test("the last stop of the prior's width is exactly flat, and can be typed", async ({ lab, page }) => {
  await lab.open("normal-mean");
  await lab.slider("prior_sd").press("End");
  await expect(page.locator("[data-box=prior_sd]")).toHaveValue("∞");
  expect(await lab.readout("credible_interval")).toEqual(await lab.readout("confidence_interval"));
  await lab.type("prior_sd", "1");
  await lab.type("prior_sd", "∞");
  expect([await lab.key("prior_sd"), await lab.readout("log_evidence")]).toEqual(["inf", "-inf"]);
});
