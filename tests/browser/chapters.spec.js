import { CHAPTERS, expect, PHONE, test } from "./lab.js";

for (const id of CHAPTERS) {
  test.describe(id || "home", () => {
    test("the first screen holds the verdict, the panels and the sliders", async ({ lab, page }) => {
      await lab.open(id);
      const parts = page.locator(
        "[data-verdict], .stage figure canvas, .board > .controls input:visible, [data-role]",
      );
      for (const part of await parts.all()) await expect(part).toBeInViewport({ ratio: 0.99 });
      for (const slot of await page.locator("[data-live]").all()) await expect(slot).not.toBeEmpty();
      const cutShort = await page.$$eval("figcaption", (titles) =>
        titles.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent),
      );
      expect(cutShort).toEqual([]);
    });

    test("each slider changes the picture, and neither end shows NaN", async ({ lab, page }) => {
      await lab.bench(id);
      await page.$$eval("main details", (all) => all.map((it) => it.toggleAttribute("open", true)));
      for (const slider of await page.locator("input[type=range]:enabled").all()) {
        const pictures = [];
        for (const key of ["Home", "End"]) {
          await slider.press(key);
          await lab.settled();
          pictures.push(await lab.pixels());
          await expect(page.locator("main")).not.toContainText(/NaN|undefined|Infinity/);
        }
        expect(pictures[0] === pictures[1], await slider.getAttribute("name")).toBe(false);
        await page.$eval("#reset", (reset) => reset.click());
        await lab.settled();
      }
    });

    test("an idle page runs no script", async ({ lab, page }) => {
      await page.addInitScript(() => {
        window.wakeups = 0;
        for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
          const schedule = window[name];
          window[name] = (work, ...rest) => schedule((time) => [window.wakeups++, work(time)], ...rest);
        }
      });
      await lab.open(id);
      const before = await page.evaluate(() => window.wakeups);
      await new Promise((done) => setTimeout(done, 400));
      expect(await page.evaluate(() => [window.wakeups, document.getAnimations().length])).toEqual([
        before,
        0,
      ]);
    });

    test.describe("on a phone", () => {
      test.use(PHONE);

      test("nothing scrolls sideways, and the figure stays above the last control", async ({ lab, page }) => {
        await lab.bench(id);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
        expect(await lab.smallTargets()).toEqual([]);
        const control = page.locator(":is(.board, .choices) > .controls :is(input, select):enabled").last();
        await control.evaluate((node) => node.scrollIntoView({ block: "end" }));
        // A trial tap fails if the pinned figure covers the control.
        await control.tap({ trial: true });
        for (const tab of await page.locator(".tabs button:visible").all()) {
          await tab.tap();
          const canvas = page.locator("figure canvas:visible");
          await expect(canvas).toBeInViewport({ ratio: 0.99 });
          await expect.poll(() => canvas.evaluate((node) => node.width / node.clientWidth)).toBe(3);
        }
      });
    });
  });
}

test("the masthead and Next open modes at a = b = 0, and a bare link keeps its defaults", async ({
  lab,
  page,
}) => {
  for (const way of [".next", ".to-next"]) {
    await lab.open("limit?a=0.1&b=0.1");
    await page.locator(way).click();
    await expect(page).toHaveURL(/#\/modes\?a=0&b=0$/);
    await expect(lab.verdict).toContainText("Sparse Bayes estimates 2.67");
  }
  await lab.open("modes?part=2");
  await expect(lab.verdict).toContainText("the best bound, at γ₁ = 6.15");
});

test("following Next from the overview reads both courses in the contents' order", async ({ lab, page }) => {
  await lab.open("contents");
  const chapter = (anchor) => anchor.hash.split("?")[0];
  const listed = await Promise.all(
    (await page.locator(".course .card").all()).map((a) => a.evaluate(chapter)),
  );
  await lab.open("");
  for (const expected of listed) {
    expect(await page.locator(".next").evaluate(chapter)).toBe(expected);
    await page.locator(".next").click();
    await expect(page.locator(`[data-chapter="${expected.slice(2)}"]`)).toBeVisible();
    const isTalk = (await page.locator(".eyebrow").textContent()).startsWith("From Bayes to the RVM");
    await expect(page.locator(".notation")).toBeVisible({ visible: isTalk });
  }
  await expect(page.locator(".next")).toBeHidden();
});
