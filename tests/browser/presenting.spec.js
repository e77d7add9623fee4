// A teacher's own lesson, and the story, on a projector.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./lab.js";

const FIGURE = '```figure\nlink = "one-weight?a=0&b=0"\nfigures = ["evidence"]\ncontrols = ["observed"]\n```';
const TALK = String.raw`# A talk
<!-- Say hello. -->
Opening words.

## Short
${FIGURE}
One sentence. <!-- Ask about $\gamma$. <b>Not bold.</b> -->

## Long
${"A sentence that goes on for a while. ".repeat(18)}

## Part two {.title}

## Algebra {.no-figure}
$$
a &= b \\ &= c \\ &= \begin{pmatrix} 1 \\ 2 \end{pmatrix}
$$
And so it ends.

## Last
Done.
`;

test.use({ viewport: { width: 1280, height: 720 } });

async function present(lab, page, presses = 0) {
  await lab.open("lesson");
  await lab.pick({ name: "talk.md", buffer: TALK });
  await page.locator("#present").click();
  for (let press = 0; press < presses; press++) await page.keyboard.press("PageDown");
  await lab.settled();
}

async function openNotes(page) {
  const [notes] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("n")]);
  return notes;
}

const heading = (page) => page.locator("h1:visible");
const share = async (locator) => {
  const { width, height } = await locator.boundingBox();
  return (width * height) / (1280 * 720);
};

test("a talk opens on its title, its figure gets what the prose spares, and every kind of step passes axe", async ({
  lab,
  page,
}) => {
  await present(lab, page);
  const shares = [];
  for (const name of ["A talk", "Short", "Long", "Part two", "Algebra"]) {
    await expect(heading(page)).toHaveText(name);
    await lab.settled();
    const plot = page.locator("canvas:visible");
    shares.push((await plot.count()) && (await share(plot)));
    expect(
      (await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id),
      name,
    ).toEqual([]);
    await page.keyboard.press("ArrowRight");
  }
  expect(shares.map(Boolean)).toEqual([false, true, true, false, false]);
  expect(shares[1]).toBeGreaterThan(Math.max(shares[2], 0.5));
});

test("a formula is large and comes a line at a time, but is whole on paper and when come back to", async ({
  lab,
  page,
}) => {
  await present(lab, page, 4);
  const [lines, ending] = [page.locator("math > mtable > mtr:visible"), page.getByText("And so it ends.")];
  const size = await page
    .locator("math")
    .evaluate((math) => Number.parseFloat(getComputedStyle(math).fontSize));
  expect(size).toBeGreaterThanOrEqual(30);
  await expect(lines).toHaveCount(1);
  await page.emulateMedia({ media: "print" });
  await expect(lines).toHaveCount(3);
  await page.emulateMedia({ media: "screen" });
  await lab.button("Next ›").click();
  await expect(lines).toHaveCount(2);
  await expect(ending).toBeHidden();
  await page.keyboard.press("PageDown");
  await expect(ending).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("Last");
  for (const count of [3, 2, 1]) {
    await page.keyboard.press("PageUp");
    await expect(lines).toHaveCount(count);
  }
  await page.keyboard.press("p");
  await expect(lines).toHaveCount(3);
});

test("the arrows leave a slider its own", async ({ lab, page }) => {
  await present(lab, page, 1);
  await lab.slider("observed").press("ArrowRight");
  await expect.poll(() => lab.key("observed")).not.toBeNull();
  await expect(heading(page)).toHaveText("Short");
});

test("notes follow the talk in a second window, which takes the clicker too, and outlast a reload", async ({
  lab,
  page,
  context,
}) => {
  await context.setOffline(true);
  await present(lab, page);
  const notes = await openNotes(page);
  await expect(notes.locator("main")).toContainText(/A talk.*Say hello\..*Next: Short/);
  await notes.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("Short");
  await expect(notes.locator("main")).toContainText(/Ask about γ\. <b>Not bold\.<\/b>.*Next: Long/);
  await expect(page.locator("#app")).not.toContainText("Ask about");
  await notes.getByRole("button", { name: "Next ›" }).click();
  await expect(notes.locator("main")).toContainText("no note");

  await page.keyboard.press("PageUp");
  await page.reload();
  await lab.settled();
  await page.keyboard.press("PageDown");
  await expect((await openNotes(page)).locator("main")).toContainText("Ask about");
});

test("only a presenter's copy of the page has the notes", async ({ lab, page, browser }, info) => {
  await lab.open("lesson");
  await lab.pick({ name: "talk.md", buffer: TALK });
  await lab.button("Share the lesson").click();
  for (const [label, note] of [
    ["Save a presenter’s copy", "Say hello."],
    ["Save the page", "This step has no note."],
  ]) {
    const { name, buffer } = await lab.saved(lab.button(label));
    writeFileSync(info.outputPath(name), buffer);
    const other = await browser.newPage({ offline: true });
    await other.goto(pathToFileURL(info.outputPath(name)).href);
    await other.locator("#present").click();
    await expect((await openNotes(other)).locator(".note")).toHaveText(note);
    await other.close();
  }
  await expect(page.getByRole("dialog")).toContainText("Only a presenter’s copy holds your comments");
});

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
]) {
  test(`every step of the story fits ${width}×${height}, and a reveal resizes no figure`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const steps = readFileSync(new URL("../../lessons/story.md", import.meta.url), "utf8").match(/^## /gm);
    for (let beat = 1; beat <= steps.length; beat++) {
      await lab.open(`story?beat=${beat}&present=1`);
      const scrolling = await page.$$eval("html, .beat, .telling", (boxes) =>
        boxes.filter((box) => box.scrollHeight > box.clientHeight + 1).map((box) => box.className),
      );
      expect.soft(scrolling, `step ${beat}`).toEqual([]);
      if ((await page.locator("[name=reveal]").count()) === 0) continue;
      const room = await page.locator(".stage").boundingBox();
      await page.keyboard.press("PageDown");
      await expect(page.locator("[data-answer]")).not.toBeEmpty({ timeout: 30_000 });
      await expect(page.locator("[data-answer]")).toBeInViewport({ ratio: 0.95 });
      expect.soft(await page.locator(".stage").boundingBox(), `step ${beat}`).toEqual(room);
    }
  });
}
