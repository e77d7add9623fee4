import { readFileSync } from "node:fs";
import { BROWSERS_NEEDED } from "../../www/engine/requirements.ts";
import { expect, PAGE, test } from "./lab.js";

test("a browser that is too old is told the versions that the README names", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("no SIMD"));
  });
  await page.goto(PAGE);
  await expect(page.getByRole("alert")).toContainText(BROWSERS_NEEDED);
  expect(readFileSync(new URL("../../README.md", import.meta.url), "utf8")).toContain(BROWSERS_NEEDED);
});

test("a fit and the public address work without what the oldest browsers lack", async ({ lab, page }) => {
  await page.addInitScript(() => {
    for (const [owner, names] of [
      [URL, ["canParse", "parse"]],
      [Uint8Array, ["fromBase64"]],
      [Object, ["groupBy"]],
      [Map, ["groupBy"]],
      [Array, ["fromAsync"]],
      [Promise, ["withResolvers", "try"]],
      [Set.prototype, ["union", "intersection", "difference"]],
      [Iterator.prototype, ["map", "filter", "find", "some", "every", "forEach", "toArray"]],
    ])
      for (const name of names) delete owner[name];
  });
  await lab.open("many-weights");
  await page.locator("#share").click();
  const address = page.locator("[name=address]");
  await address.fill("https://[");
  await address.press("Enter");
  await expect(address).toHaveAttribute("aria-invalid", "true");
  await address.fill("https://course.test/lab.html");
  await address.press("Enter");
  await expect(page.locator(".qr canvas")).toBeVisible();
});

test("every formula is marked against translation", async ({ lab, page }) => {
  await lab.open("dual-form");
  await expect(page.locator("math").first()).toBeVisible();
  await expect(page.locator("math:not([translate=no])")).toHaveCount(0);
});
