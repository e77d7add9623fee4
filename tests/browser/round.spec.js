// The whole round: a teacher writes a lesson, two students do it offline, and the teacher marks it.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, Lab, PHONE, test } from "./lab.js";

test("a lesson goes from dragging, through a saved page with no network, to a table of marks", async ({
  lab,
  page,
  browser,
}, info) => {
  await lab.bench("one-weight");
  await lab.type("noise_variance", "0.5");
  await lab.button("Add to my lesson").click();
  await page.getByRole("link", { name: "Write its words in the editor" }).click();
  await lab.settled();
  const source = page.locator("[name=source]");
  await expect(source).toBeFocused();
  await page.keyboard.type("\nOne weight, measured once.");
  await lab.button("Ask for best_gamma").click();
  await page.keyboard.type("Which γ is best at t = {observed}?");
  await expect(page.locator(".faults")).toContainText("Line 14 ask can quote only");
  await source.fill(
    (await source.inputValue()).replace("figures =", "vary = { observed = [1.5, 4] }\nfigures ="),
  );
  await expect(page.locator("[data-faults]")).toHaveText("✓ No faults in 1 step");
  await expect(page.locator(".preview [data-step='1']")).toContainText("One weight, measured once.");
  await lab.button("Share…").click();
  await expect(page.getByRole("dialog")).toContainText("suits practice, not examination");
  const standalone = await lab.saved(lab.button("Save the page"));
  const path = info.outputPath(standalone.name);
  writeFileSync(path, standalone.buffer);

  const handIn = async (name, variant, device, work) => {
    const context = await browser.newContext({ ...device, offline: true });
    await context.addInitScript(
      (own) => location.protocol === "file:" && localStorage.setItem("sparsity-lab-variant", own),
      variant,
    );
    const student = new Lab(await context.newPage());
    student.allow(pathToFileURL(path).href);
    await student.page.goto(pathToFileURL(path).href);
    await student.settled();
    const t = Number((await student.page.locator(".asking > p").textContent()).match(/=\s([\d.]+)/)[1]);
    await work(student, t * t - 0.5);
    await student.page.locator("[name=student]").fill(name);
    const file = await student.saved(student.button("Save my hand-in"));
    expect(student.faults).toEqual([]);
    await context.close();
    return file;
  };
  const ada = await handIn("Ada Ọ̀ṣun", "11", {}, async (student, best) => {
    await student.page.locator("[name=guess]").fill(best.toPrecision(3));
    await student.button("Check").click();
    await expect(student.page.locator(".result")).toContainText("✓");
    await student.page.goto("about:blank");
    await student.page.goto(pathToFileURL(path).href);
    await expect(student.page.locator(".result")).toContainText("✓");
  });
  const bo = await handIn("<b>Bo</b>", "12", PHONE, async (student, best) => {
    await student.button("Show the answer").click();
    await expect(student.page.locator("[data-answer]")).not.toBeEmpty();
    expect(Number(await student.page.locator("[data-answer]").getAttribute("data-value"))).toBeCloseTo(
      best,
      9,
    );
  });

  await page.reload();
  await lab.settled();
  await lab.drop(ada, bo, { name: "cut.json", buffer: ada.buffer.subarray(0, 90) });
  const rows = page.locator(".marks tbody tr");
  await expect(rows).toHaveText([
    /^<b>Bo<\/b>variant 12\s*0 of 1–.*answer shown$/,
    /^Ada Ọ̀ṣunvariant 11\s*1 of 1✓/,
  ]);
  await expect(page.locator(".skipped")).toContainText("cut.json is damaged");
  const csv = String((await lab.saved(lab.button("Save as CSV"))).buffer).split("\r\n");
  expect(csv[2]).toMatch(/^Ada Ọ̀ṣun,hand-in-ada-ọ̀ṣun\.json,11,1,1,1,[\d.]+,[\d.]+,1,0$/);
});

test("a copy of the exercises is set with its own words, done and marked", async ({ lab, page }) => {
  await lab.open("exercises-1");
  await lab.button("Edit a copy").click();
  const source = page.locator("[name=source]");
  await source.fill((await source.inputValue()).replace("Derive the γ", "Find the γ"));
  await lab.button("View").click();
  await lab.settled();
  const link = new URL(page.url()).hash.slice("#/".length).replace(/&variant=\d+/, "");
  await lab.open(`${link}&variant=7`);
  const [first, last] = [1, 5].map((step) => page.locator(`[data-step='${step}']`));
  await expect(first).toContainText(/a\s=\s1\.5 and b\s=\s0\.2\. Find the γ/);
  await first.locator("[name=guess]").fill("1.31");
  await first.getByRole("button", { name: "Check", exact: true }).click();
  await expect(first).toContainText("✓");
  await last.scrollIntoViewIfNeeded();
  await last.locator("[data-box=phi]").fill("1,0.98,0,0.2");
  await page.keyboard.press("Enter");
  await last.getByRole("button", { name: "Check", exact: true }).click();
  await expect(last).toContainText("✓ Done.");
  await page.locator("[name=student]").fill("Ada");
  await lab.drop(await lab.saved(lab.button("Save my hand-in")));
  await expect(page.locator("[data-score]")).toHaveText("2 of 5");
});
