// A lesson from a stranger's file: opened, presented, printed, done as homework and marked.

import { readFileSync } from "node:fs";
import { expectNoViolations } from "./axe.js";
import { expect, PHONE, stored, test } from "./lab.js";

const LESSON = { name: "lesson.md", buffer: readFileSync(stored("lesson-1.md")) };
const LINK = readFileSync(stored("lesson-1.link"), "utf8").trim().slice(2);
const HAND_IN = JSON.parse(readFileSync(stored("hand-in-1.json"), "utf8"));

const classOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: `${index}.json`,
    buffer: JSON.stringify({ ...HAND_IN, name: `Student ${1000 + index}`, variant: 2041 + index }),
  }));

test("a picked lesson is in the address, and can be presented by clicker and printed whole", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("lesson");
  await lab.pick(LESSON);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await lab.settled();
  await expect(page.locator("section[data-step]")).toHaveCount(5);
  await expect(page.locator("[data-step='5'] canvas")).toHaveAttribute("aria-label", /kept, of 2/);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator(".handout svg")).toHaveCount(5);
  // This step shares its figure with an open question, whose answer the chapter would tell.
  await expect(page.locator(".handout p").nth(1)).toHaveText(/^t = [\d.]+; a = 0; b = 0. Sparsity Lab $/);
  await page.locator("#present").click();
  await expect(page.locator("h1:visible")).toHaveText("One weight, at home");
  await page.keyboard.press("PageDown");
  for (const beat of [1, 2, 3, 4, 5]) {
    await expect(page.locator("[data-beat]")).toHaveAttribute("data-beat", `${beat}`);
    if (beat !== 2) {
      await page.keyboard.press("PageDown");
      await expect(page.locator("[data-answer]")).not.toBeEmpty();
    }
    await page.keyboard.press("PageDown");
  }
  await expect(page.locator("[data-answer]")).toHaveAttribute("data-value", "20");
});

test("nothing in a lesson is markup or a request, in the page or in a saved one", async ({
  lab,
  page,
}, info) => {
  const nasty = "</script><img src=//x.test/a onerror=alert(1)>";
  const text = `# ${nasty}\n\n![a](https://x.test/b.png) [b](javascript:alert(1)) $\\href{//x.test}{c}$\n\n## ${nasty}\n\n\`\`\`figure\nlink = "one-weight"\ntitles = { evidence = "${nasty}<!--" }\n\`\`\``;
  await lab.open("lesson");
  await lab.drop({ name: "nasty.md", buffer: text });
  await lab.button("Share the lesson").click();
  const [download] = await Promise.all([page.waitForEvent("download"), lab.button("Save the page").click()]);
  await download.saveAs(info.outputPath("saved.html"));
  lab.allow("file:");
  await page.goto(`file://${info.outputPath("saved.html")}`);
  await lab.settled();
  await expect(page.locator("[data-figure=evidence] figcaption")).toHaveText(`${nasty}<!--`);
  await expect(page.locator("img, [href^=javascript], math [href]")).toHaveCount(0);
  await lab.button("Share the lesson").click();
  expect(String((await lab.saved(lab.button("Save the Markdown"))).buffer)).toBe(text);
  // A copy of a copy does not grow.
  expect((await lab.saved(lab.button("Save the page"))).buffer.length).toBe(
    readFileSync(info.outputPath("saved.html")).length,
  );
});

test("what is no lesson is refused with its cause, and a faulty one says so", async ({ lab, page }) => {
  await lab.open(LINK.slice(0, -40));
  await expect(lab.alert).toContainText("cut short");
  for (const [name, buffer, words] of [
    ["a.docx", "PK\x03\x04", "plain text"],
    ["a.md", "", "not a lesson"],
    ["a.md", `# T\n${"x".repeat(2_000_000)}`, "2 MB"],
    ["a.md", "## S\n".repeat(201), "200 steps"],
  ]) {
    await lab.pick({ name, buffer });
    await expect(lab.alert).toContainText(words);
  }
  await lab.pick({ name: "a.md", buffer: String(LESSON.buffer).replace('"threshold"]', '"treshold"]') });
  await page.getByText("This lesson’s file has a fault").click();
  await expect(page.locator(".faults")).toContainText("the nearest is “threshold”");
});

test("in the exercises an answer outlasts Next, Back and a reload, checked or not", async ({ lab, page }) => {
  const box = page.locator("[name=guess]");
  await lab.open("exercises-2?variant=5");
  await box.fill("0.5");
  await lab.button("Next ›").click();
  await box.fill("12");
  await page.reload();
  await expect(box).toHaveValue("12");
  await lab.button("‹ Back").click();
  await expect(box).toHaveValue("0.5");
  const [check, show] = await Promise.all(
    ["Check", "Show the answer"].map((name) => lab.centre(lab.button(name))),
  );
  expect(show.y - check.y, "it has a row of its own").toBeGreaterThan(30);
  await lab.button("Show the answer").click();
  await lab.button("Hand in").click();
  await expect(page.locator(".hand-in li > :last-child")).toHaveText([
    "answered, and the answer was shown",
    "answered",
    ...Array(3).fill("not answered"),
  ]);
  await lab.button("Save my hand-in").click();
  await expect(page.getByRole("dialog")).toContainText("Type your name first");
});

test("300 hand-ins are marked, once the lesson's file has joined them", async ({ lab, page }) => {
  await lab.open("mark");
  await lab.pick(...classOf(300));
  await expect(page.locator(".skipped li").first()).toContainText("add its Markdown file");
  await lab.pick(LESSON);
  await expect(page.locator(".marks tbody tr")).toHaveCount(300);
  await expect(page.locator(".marks tbody tr").first()).toContainText("2 of 3");
  await expect(page.locator(".marks thead")).toContainText("Inside the noise300 of 300 right");
});

for (const [name, device] of [
  ["on a laptop", {}],
  ["on a phone", PHONE],
]) {
  test.describe(name, () => {
    test.use(device);
    test("the teacher's pages and homework fit, and pass axe", async ({ lab, page }) => {
      for (const link of ["edit", "lesson", LINK, "mark"]) {
        await lab.open(link);
        if (link === "mark") await lab.pick(...classOf(3), { name: "x.txt", buffer: "x" });
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
        await expectNoViolations(page);
        if (device.isMobile) expect(await lab.smallTargets()).toEqual([]);
      }
    });
  });
}
