import { expect, test } from "./lab.js";

async function spot(page, figure, across, down) {
  const { x, y, width, height } = await page.locator(`[data-figure=${figure}] canvas`).boundingBox();
  return [x + across * width, y + down * height];
}

test("a point is picked up with one press, and both fits follow it", async ({ lab, page }) => {
  await lab.open("machines");
  expect(await lab.readout("rvm_vectors")).toBeLessThan((await lab.readout("svm_vectors")) / 3);
  const before = [await lab.readout("svm_error"), await lab.readout("rvm_error")];
  const [x, y] = await spot(page, "svm", 0.2, 0.6);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 150, { steps: 8 });
  await page.mouse.up();
  await lab.settled();
  expect((await lab.key("edits")).split(",")).toHaveLength(4);
  expect(await lab.readout("svm_error")).not.toBe(before[0]);
  expect(await lab.readout("rvm_error")).not.toBe(before[1]);
});

test("points are added and deleted by a click, and the link restores them", async ({ lab, page }) => {
  await lab.open("machines?data=ripley&tool=add_cross");
  const description = page.locator("[data-figure=rvm] canvas");
  await page.mouse.click(...(await spot(page, "rvm", 0.9, 0.75)));
  await lab.settled();
  await page.reload();
  await lab.settled();
  await expect(description).toHaveAttribute("aria-label", /among 101 points/);
  await page.locator("select[name=tool]").selectOption("delete");
  await page.mouse.click(...(await spot(page, "rvm", 0.3, 0.5)));
  await expect(description).toHaveAttribute("aria-label", /among 100 points/);
});

test("the benchmarks fill their table, and a cancel brings the last one back", async ({ lab, page }) => {
  await lab.open("benchmarks");
  const table = await page.locator(".sheet table").textContent();
  expect(table).not.toContain("…");
  await page.locator("select[name=repetitions]").selectOption("100");
  await page.getByRole("button", { name: "Cancel" }).click();
  await lab.settled();
  await expect(page.locator(".sheet table")).toHaveText(table);
});
