import { CHAPTERS, expect, test } from "./lab.js";
import { watchMemory } from "./memory.js";

test("a chapter that has been left keeps no canvas or DOM", async ({ lab }) => {
  const memoryAtHome = await watchMemory(lab);
  await lab.open("dual-form");
  const before = await memoryAtHome();
  for (const chapter of CHAPTERS.filter((id) => id !== "benchmarks")) await lab.open(chapter);
  await lab.open("dual-form");
  const after = await memoryAtHome();
  // The smallest chapter has several hundred.
  expect(after.nodes - before.nodes).toBeLessThan(100);
});

test("a definition left open does not keep its chapter", async ({ lab }) => {
  const memoryAtHome = await watchMemory(lab);
  await lab.open("dual-form");
  const before = await memoryAtHome();
  await lab.open("dual-form");
  await lab.page.locator(".term").first().dispatchEvent("click");
  await expect(lab.page.locator(".definition")).toBeVisible();
  const after = await memoryAtHome();
  expect(after.nodes - before.nodes).toBeLessThan(100);
});
