// Every chapter in every setting: audited, projected, embedded and printed.

import { expectNoViolations } from "./axe.js";
import { CHAPTERS, expect, test } from "./lab.js";

/** Inside the printed page's margins, in CSS pixels. */
const A4 = { width: 673, height: 1001 };

function cutOff(page) {
  return page.$$eval("main :not(svg *)", (nodes) =>
    nodes
      .filter((node) => node.checkVisibility() && node.getBoundingClientRect().right > innerWidth + 1)
      .map((node) => node.outerHTML.slice(0, 80)),
  );
}

for (const id of CHAPTERS) {
  test(`${id || "home"} passes axe, fits a projector and prints as a handout`, async ({ lab, page }) => {
    await lab.open(id);
    await expectNoViolations(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await lab.bench(id);
    await page.$$eval("details", (all) => all.map((details) => details.toggleAttribute("open", true)));
    await expectNoViolations(page);
    for (const slider of await page.locator("input[type=range]").all()) {
      await expect(slider).toHaveAttribute("aria-valuetext", /\d|∞/);
    }

    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
    await expect(page.locator(".handout svg:visible")).toHaveCount(await page.locator("figure").count());
    await expect(page.locator(":is(input, button:not(.phrase, .term), select, canvas):visible")).toHaveCount(
      0,
    );
    await page.setViewportSize(A4);
    expect(await cutOff(page)).toEqual([]);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ media: "screen" });

    await lab.open(`${id}?present=1`);
    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    expect([scrollWidth, scrollHeight]).toEqual([1280, 720]);
  });

  test(`${id || "home"} works in a sandboxed frame`, async ({ lab, page }) => {
    const frame = await lab.embed(`${id}?embed=1`);
    await expect(frame.locator("[data-verdict]")).not.toBeEmpty();
    const entries = await page.evaluate(() => history.length);
    // Tipping's table is slow, and has been run to its end above.
    if (id === "benchmarks") await frame.locator("#cancel").click();
    await expect(frame.locator("html")).toHaveAttribute("data-state", "ready", { timeout: 60_000 });
    const picture = () =>
      frame.locator("figure canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()).join());
    const before = await picture();
    await frame.getByRole("button", { name: "Dark theme" }).click();
    expect((await picture()) === before).toBe(false);
    for (const slider of (await frame.locator(".board > .controls [type=range]:enabled").all()).slice(0, 1)) {
      await slider.press("ArrowRight");
    }
    expect(await page.evaluate(() => history.length)).toBe(entries);

    await frame.getByRole("button", { name: "Share" }).click();
    await expect(frame.getByRole("textbox", { name: "Link" })).toHaveValue(
      RegExp(`^https://course.test/lab.html#/${id}`),
    );
    await frame.getByRole("button", { name: "Copy link" }).click();
    await frame.locator("[data-export$=csv]").first().click();
    await expect(frame.getByRole("textbox", { name: "Text" })).toHaveValue(/series,kind,part/);
  });
}

for (const link of [
  "lecture-1?beat=5",
  "lecture-2?beat=1&guess=2&reveal=1&present=1",
  "exercises-1?guess=9",
  "exercises-2?sheet=answers",
  "risk?embed=1",
]) {
  test(`${link} passes axe`, async ({ lab, page }) => {
    await lab.open(link);
    await expectNoViolations(page);
  });
}

for (const opener of ["#find", "#share", "#help"]) {
  test(`what ${opener} opens passes axe, and Escape returns the focus`, async ({ lab, page }) => {
    await lab.open("dual-form");
    await page.locator(opener).press("Enter");
    await page.$$eval("dialog details", (all) => all.map((details) => details.toggleAttribute("open", true)));
    await expectNoViolations(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Escape");
    await expect(page.locator(opener)).toBeFocused();
  });
}

test("Tab reaches every handle and slider, and each shows its focus", async ({ lab, page }) => {
  await lab.open("");
  const wanted = await page.locator("[data-handle], .board > .controls [type=range]:visible").count();
  let reached = 0;
  for (let presses = 0; presses < 60 && reached < wanted; presses++) {
    await page.keyboard.press("Tab");
    const [isOne, outline] = await page
      .locator(":focus")
      .evaluate((node) => [node.matches("[data-handle], [type=range]"), getComputedStyle(node).outlineStyle]);
    expect(outline).toBe("solid");
    reached += Number(isOne);
  }
  expect(reached).toBe(wanted);
});

test("a beat that is not yet revealed prints no empty heading", async ({ lab, page }) => {
  await lab.open("lecture-1?beat=5");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize(A4);
  await expect(page.locator(".handout svg")).toBeVisible();
  await expect(page.getByText("Right now")).toBeHidden();
  expect(await cutOff(page)).toEqual([]);
});
