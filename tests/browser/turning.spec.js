// The picture in three dimensions turns by mouse, finger and keys.

import { expect, PHONE, test } from "./lab.js";

const LINK = "three-weights?turn=30&tilt=20";

/** From the handle's label, since the address follows a drag only when it pauses. */
async function angles(lab) {
  const label = await lab.handle("space", "view").getAttribute("aria-label");
  return label
    .replaceAll("−", "-")
    .match(/-?[\d.]+/g)
    .map(Number);
}

test("a mouse turns it from anywhere without a jump, in one step of the history", async ({ lab, page }) => {
  await lab.open(LINK);
  const [gamma, picture] = [await lab.readout("best_gamma"), await lab.pixels()];
  const { x, y } = await lab.centre(page.locator("[data-figure=space] canvas"));
  await page.mouse.move(x - 150, y - 100);
  await page.mouse.down();
  expect(await angles(lab)).toEqual([30, 20]);
  await page.mouse.move(x - 148, y - 100);
  const [nudged] = await angles(lab);
  expect(nudged).toBeGreaterThan(30);
  expect(nudged).toBeLessThan(32);
  // Past the picture's edge, and past half a turn.
  await page.mouse.move(x + 375, y - 60, { steps: 12 });
  await page.mouse.up();
  const [turn, tilt] = await angles(lab);
  expect(turn).toBeLessThan(0);
  expect(tilt).toBeGreaterThan(30);
  await expect.poll(async () => Number(await lab.key("turn"))).toBeCloseTo(turn, -0.5);
  expect(await lab.readout("best_gamma")).toEqual(gamma);
  expect((await lab.pixels()) === picture).toBe(false);
  await page.goBack();
  await expect.poll(() => angles(lab)).toEqual([30, 20]);
});

test("each arrow key turns it one small step, and the opposite key turns it back", async ({ lab }) => {
  await lab.open(LINK);
  const handle = lab.handle("space", "view");
  for (const [key, opposite, moved] of [
    ["ArrowRight", "ArrowLeft", 0],
    ["ArrowDown", "ArrowUp", 1],
  ]) {
    const before = await angles(lab);
    await handle.press(key);
    const after = await angles(lab);
    expect(after[moved] - before[moved]).toBeGreaterThan(1);
    expect(after[moved] - before[moved]).toBeLessThan(4);
    expect(after[1 - moved]).toBe(before[1 - moved]);
    await handle.press(opposite);
    expect(await angles(lab)).toEqual(before);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger turns it sideways or by the handle, and scrolls up and down", async ({ lab, page }) => {
    await lab.open(LINK);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const swipe = async ({ x, y }, right, down) => {
      await touch("touchStart", { x, y });
      for (let step = 1; step <= 6; step++)
        await touch("touchMove", { x: x + (right * step) / 6, y: y + (down * step) / 6 });
      await touch("touchEnd");
      await lab.settled();
    };
    await swipe(await lab.centre(lab.handle("space", "view")), -90, -60);
    const [turn, tilt] = await angles(lab);
    expect(turn).toBeLessThan(0);
    expect(tilt).toBeLessThan(0);
    await swipe(await lab.centre(page.locator("[data-figure=space] canvas")), 60, 0);
    const turned = await angles(lab);
    expect(turned[0]).toBeGreaterThan(turn + 10);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await swipe(await lab.centre(page.locator("[data-figure=space] canvas")), 0, -60);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await angles(lab)).toEqual(turned);
  });
});
