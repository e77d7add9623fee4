// A phrase shows one state, and the address and the paper follow the reader.

import { expect, PAGE, test } from "./lab.js";

test.use({ reducedMotion: "reduce" });

const phrase = (page, words) => page.locator(".phrase", { hasText: words });

test("a phrase draws what it says after any drag", async ({ lab, page }) => {
  await lab.open("story?beat=17");
  const step = page.locator('[data-step="17"]');
  await lab.drag(step.locator("[data-handle=gamma2]"), 0, -60);
  const fit = async () => JSON.parse(await step.locator("[data-readout]").getAttribute("data-value"));
  expect((await fit())[1]).toBeGreaterThan(0);
  await phrase(step, "Move the good fits a little").click();
  await expect.poll(async () => (await fit())[1]).toBe(0);
});

test("phrases pressed out of order lead where they do in order", async ({ lab, page }) => {
  await lab.open("story?beat=8");
  const step = page.locator('[data-step="8"]');
  const prior = () => step.locator("[data-box]").evaluateAll((boxes) => boxes.map((box) => box.value));
  await phrase(step, "both at zero").click();
  await expect.poll(prior).toEqual(["0", "0"]);
  await step.locator(".phrase").first().click();
  await expect.poll(prior).toEqual(["1", "0.001"]);
});

test("a chapter's phrase starts from its own section", async ({ lab, page }) => {
  await lab.open("two-bumps");
  await phrase(page, "the data need both").click();
  await expect.poll(() => lab.key("heights")).not.toBeNull();
  await phrase(page, "Least squares").click();
  await expect.poll(() => lab.key("w1")).toBe("4.27");
  expect(await lab.key("heights")).toBeNull();
});

test("a and b do not follow the reader to the chapters that are about a = b = 0", async ({ lab, page }) => {
  await lab.open("?a=1&b=1");
  await page.getByRole("link", { name: "Contents" }).click();
  for (const id of ["two-bumps", "one-weight"])
    await expect(page.locator(`.card[href="#/${id}"]`)).toHaveCount(1);
});

test("printing at once gives every figure, finished", async ({ lab, page }) => {
  await page.goto(`${PAGE}#/story`);
  await page.locator(".spread").first().waitFor();
  const printed = () =>
    page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const texts = [...document.querySelectorAll(".handout")].map((node) => node.textContent);
      dispatchEvent(new Event("afterprint"));
      return texts;
    });
  const early = await printed();
  await lab.settled();
  expect(early).toEqual(await printed());
  expect(early.length).toBe(await page.locator(".spread").count());
});

test.describe("in motion", () => {
  test.use({ reducedMotion: "no-preference" });

  test("the address follows a reader who scrolls on while a figure plays", async ({ lab, page }) => {
    await lab.open("story?beat=1");
    await phrase(page, "Let the method run").click();
    await page.locator('[data-step="6"]').evaluate((node) => node.scrollIntoView());
    await expect.poll(() => lab.key("beat")).toBe("6");
    await expect(page.locator('[data-step="1"] [data-readout=kept]')).not.toHaveText("100");
    await lab.settled();
    expect(await lab.key("beat")).toBe("6");
  });
});
