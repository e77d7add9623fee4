// Controls, figures, verdict and link describe one state.

import { CHAPTERS, expect, PHONE, test } from "./lab.js";

test("in every chapter an old result is marked until its successor arrives", async ({ lab, page }) => {
  const marked = [];
  for (const id of CHAPTERS.filter((id) => id !== "benchmarks")) {
    await lab.bench(id);
    const stale = await page.evaluate(() => {
      const slider = document.querySelector("[type=range]:enabled:not([name=seed])");
      if (!slider) return 0;
      if (slider.name === "a") slider.closest("fieldset").querySelector("[name=link]").click();
      slider.stepUp(9);
      slider.dispatchEvent(new Event("input"));
      return document.querySelectorAll("figure[data-stale]").length;
    });
    if (stale > 0) marked.push(id);
    await lab.settled();
    expect(await lab.contradictions(), id).toEqual([]);
  }
  expect(marked).toEqual(
    expect.arrayContaining(["limit", "machines", "many-weights", "mixture", "noise", "risk"]),
  );
});

test("a stale figure fades and says so", async ({ lab, page }) => {
  await lab.bench("many-weights?method=em");
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await lab.type("noise_sd", "0.1");
  await lab.slider("b").press("ArrowRight");
  const canvas = page.locator("[data-figure=variances] canvas");
  await expect(canvas).toHaveCSS("opacity", "0.35");
  await expect(canvas).toHaveAttribute("aria-label", /^For earlier settings/);
  await expect(lab.verdict).toHaveAttribute("data-stale");
});

test("Play, pressed while a new rule is being fitted, ends at that rule's last step", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.bench("many-weights");
  await page.$eval("select[name=method]", (select) => {
    select.value = "em";
    select.dispatchEvent(new Event("change"));
    document.querySelector("[data-play]").click();
  });
  await expect(page.locator("[data-play]")).toContainText("Play", { timeout: 60_000 });
  await expect(lab.verdict).toContainText(`${await lab.key("step")} steps`);
  await expect(lab.verdict).toContainText("survive");
});

test("a step past the end of the fit is repaired once that is known", async ({ lab }) => {
  await lab.open("many-weights?step=5000");
  await expect(lab.alert).toContainText("step must be one that this fit has recorded");
  expect(await lab.contradictions()).toEqual([]);
  await expect(lab.verdict).toContainText(`${await lab.key("step")} steps`);
});

test("the path's menu names the path that is drawn", async ({ lab, page }) => {
  await lab.bench("limit?b=0&link=0");
  await expect(page.locator("select[name=path]")).toHaveValue("a_fixed");
  await lab.bench("limit");
  await page.locator("select[name=path]").selectOption("squared");
  await lab.type("a", "0");
  await expect(page.locator("select[name=path]")).toHaveValue("b_fixed");
  expect(await lab.key("path")).toBe("b_fixed");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the verdict follows the tab", async ({ lab, page }) => {
    await lab.bench("modes");
    await page.getByRole("button", { name: "Predictions" }).tap();
    await expect(lab.verdict).toContainText("The plug-in");
    expect(await lab.key("panel")).toBe("predictions");
    await lab.open("?panel=gaussians");
    await expect(lab.verdict).toContainText("The prior’s peak");
  });
});
