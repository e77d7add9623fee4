// Any number of <sparsity-figure> elements on one page.

import { expect, test } from "./lab.js";
import { watchMemory } from "./memory.js";

/** Puts figures with these attributes at the top of the page. */
async function addFigures(lab, figures) {
  await lab.page.evaluate((figures) => {
    const shelf = Object.assign(document.createElement("div"), { id: "shelf" });
    for (const attributes of figures) {
      const figure = shelf.appendChild(document.createElement("sparsity-figure"));
      for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
    }
    document.body.prepend(shelf);
    scrollTo(0, 0);
  }, figures);
  await lab.settled();
  return lab.page.locator("#shelf sparsity-figure");
}

test("figures show their chosen parts, and are independent of each other and of the address", async ({
  lab,
  page,
}) => {
  await lab.open("dual-form");
  const attributes = { link: "two-weights?a=0&b=0", figures: "hypotheses", controls: "a, gamma2" };
  const [first, second] = await (await addFigures(lab, [attributes, attributes])).all();
  await expect(first.locator("figure")).toHaveCount(1);
  await expect(first.locator("[type=range]")).toHaveCount(2);
  await first.locator("[name=a]").press("End");
  await expect(first.locator("[data-verdict]")).toContainText("too blunt");
  await expect(second.locator("[data-verdict]")).toContainText("pruned exactly");
  expect(await page.evaluate(() => location.hash)).toBe("#/dual-form");
  await second.evaluate((figure) => figure.setAttribute("link", "two-weights?a=0.1&b=0"));
  await expect(second.locator("[data-verdict]")).toContainText("unbounded");
});

test("figures share one worker, and each gets the result of its own job", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 2400 });
  await lab.open("dual-form");
  const links = ["many-weights", "many-weights?a=0.001&b=0.001", "machines", "many-weights"];
  const figures = await addFigures(
    lab,
    links.map((link) => ({ link, controls: "" })),
  );
  await expect(figures.locator("[data-verdict]")).toContainText([
    /^6 of 100/,
    /^All 100/,
    /RVM/,
    /^6 of 100/,
  ]);
  await lab.settled();
  expect(page.workers()).toHaveLength(1);
});

test("out of sight a figure computes nothing and holds no pixels, and removed it frees the rest", async ({
  lab,
  page,
}) => {
  const memoryAtHome = await watchMemory(lab);
  await lab.open("");
  const fifteen = [...Array(14).fill({ link: "two-weights" }), { link: "many-weights" }];
  const visitAndRemove = async () => {
    const figures = await addFigures(lab, fifteen);
    await expect(figures.first().locator("canvas").first()).toBeVisible();
    await expect(figures.last()).toBeEmpty();
    for (const figure of await figures.all()) {
      await figure.evaluate((node) => node.scrollIntoView());
      await expect(figure.locator("[data-verdict]")).toContainText(/zero|survive/);
    }
    await expect
      .poll(() =>
        figures
          .first()
          .locator("canvas")
          .first()
          .evaluate((canvas) => canvas.width),
      )
      .toBe(0);
    await page.$eval("#shelf", (shelf) => shelf.remove());
    return memoryAtHome();
  };
  const [once, twice] = [await visitAndRemove(), await visitAndRemove()];
  // One figure has some hundreds of nodes, and about 100 kB in the engine.
  expect(twice.nodes - once.nodes).toBeLessThan(100);
  expect(twice["engine kB"] - once["engine kB"]).toBeLessThan(100);
});
