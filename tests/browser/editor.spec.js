// Writing a lesson.

import { readFileSync } from "node:fs";
import { DECKS, expect, PAGE, test } from "./lab.js";

const source = (page) => page.locator("[name=source]");
const faults = (page) => page.locator("[data-faults]");
const FIGURE = '## One\n\n```figure\nlink = "one-weight"\ncontrols = ["observed"]\n```\n\n';

async function write(lab, text, count = 0) {
  await source(lab.page).fill(text);
  await expect(faults(lab.page)).toHaveAttribute("data-faults", `${count}`);
}

test("faults and bad TeX are marked at their lines, and a click goes there", async ({ lab, page }) => {
  await lab.open("edit");
  const long = "A long line that wraps. ".repeat(12);
  await write(lab, `# T\n\n${`${long}\n\n`.repeat(12)}${FIGURE}$\\gama$\nand \`{best_gama}\``, 2);
  await expect(page.locator(".faults li")).toHaveText([
    /^Line 34 bad TeX.*gama/,
    /^Line 35 .*the nearest is “best_gamma”/,
  ]);
  await page.locator(".faults button").last().click();
  await page.keyboard.type("!");
  expect(await source(page).inputValue()).toMatch(/best_gama}`!$/);
  // The faulty line is the last, so its mark must end where the text does.
  const [markEnd, textEnd] = await page.evaluate(() => {
    const [mark, box] = [
      document.querySelector("mark[data-line='35']"),
      document.querySelector("[name=source]"),
    ];
    return [
      mark.offsetTop + mark.offsetHeight,
      box.scrollHeight - Number.parseFloat(getComputedStyle(box).paddingBottom),
    ];
  });
  expect(Math.abs(markEnd - textEnd)).toBeLessThan(3);
});

test("an edit leaves the other steps as they are, and renumbers them", async ({ lab, page }) => {
  await lab.open("edit");
  await write(lab, `${FIGURE}Words.`);
  const figure = await page.locator(".preview sparsity-figure").elementHandle();
  await write(lab, `${FIGURE}Other words, and \`{best_gamma}\`.`);
  await expect(page.locator("[data-step='1']")).toContainText("Other words, and 3.");
  await write(lab, `## First\n\n${FIGURE}Other words, and \`{best_gamma}\`.`);
  expect(await figure.evaluate((node) => node.closest("[data-step]").dataset.step)).toBe("2");
});

test("a readout is offered, a moved figure becomes a phrase, and both can be undone", async ({
  lab,
  page,
}) => {
  await lab.open("edit");
  await write(lab, FIGURE);
  await lab.button("Quote best_gamma").click();
  await expect(page.locator("[data-readout=best_gamma]")).toHaveText("3");
  await lab.type("observed", "3");
  await expect(page.locator("[data-offer=best_gamma]")).toContainText("8");
  await page.locator("[name=phrase]").click();
  await page.keyboard.type("far out");
  await expect(source(page)).toHaveValue(`${FIGURE}\`{best_gamma}\`[far out](set:observed=3)`);
  await expect(page.locator("[data-readout=best_gamma]")).toHaveText("3");
  await lab.button("far out").click();
  await expect(page.locator("[data-readout=best_gamma]")).toHaveText("8");
  for (let undone = 0; undone < 4 && (await source(page).inputValue()) !== FIGURE; undone++)
    await source(page).press("Control+z");
  await expect(source(page)).toHaveValue(FIGURE);
});

test("a draft outlasts a reload, a copy, a file, a refusal and another tab", async ({
  lab,
  page,
  context,
}) => {
  await lab.open("edit");
  await source(page).fill("# Mine\n\nTyped just now");
  await page.reload();
  await expect(source(page)).toHaveValue("# Mine\n\nTyped just now");
  await lab.pick({ name: "other.md", buffer: Buffer.from("\ufeff# Othér\r\n", "utf16le") });
  await expect(source(page)).toHaveValue("# Othér\n");
  await lab.pick({ name: "wine.csv", buffer: "a,b\n1,2" });
  await expect(lab.alert).toContainText("this is a table");
  await lab.open("glossary");
  await lab.button("Edit a copy").click();
  await lab.settled();
  await expect(page.locator("[name=draft] option")).toHaveText([/^Glossary/, /^Othér/, /^Mine/]);
  await page.locator("[name=draft]").selectOption({ index: 2 });
  await expect(source(page)).toHaveValue("# Mine\n\nTyped just now");

  const other = await context.newPage();
  await other.goto(`${PAGE}#/limit`);
  await other.getByRole("button", { name: "Add to my lesson" }).click();
  await expect(source(page)).toHaveValue(/^# Mine\n\nTyped just now\n\n## .*link = "limit"/s);
});

test("where the browser keeps nothing, the editor says so", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await lab.open("edit");
  await source(page).fill("# Mine");
  await expect(lab.alert).toContainText("will not keep the draft");
  expect(String((await lab.saved(lab.button("Save"))).buffer)).toBe("# Mine");
});

test("past a limit the text stays, and the fault says why", async ({ lab, page }) => {
  await lab.open("edit");
  await write(lab, "## S\n".repeat(201), 1);
  await expect(page.locator(".faults")).toHaveText("Line 201 a lesson may have at most 200 steps");
  await expect(page.locator(".preview")).toHaveAttribute("data-stale");
});

for (const id of ["story", ...DECKS]) {
  test(`a copy of ${id} opens in the editor without a fault`, async ({ lab, page }) => {
    await lab.open(id);
    await lab.button("Edit a copy").click();
    const file = `../../lessons/${id}.md`;
    await expect(source(page)).toHaveValue(readFileSync(new URL(file, import.meta.url), "utf8"));
    await expect(faults(page)).toHaveText(/No faults/, { timeout: 60_000 });
  });
}

test("a step added in Your data brings the table, and the link brings both to another browser", async ({
  lab,
  page,
}) => {
  await lab.open("your-data");
  await lab.pick({
    name: "mine.csv",
    buffer: `x;y\n${Array.from({ length: 30 }, (_, i) => `${i};${(i * i) % 7},5`).join("\n")}`,
  });
  await lab.button("Add to my lesson").click();
  await expect(lab.alert).toContainText("in use are now in the lesson");
  await lab.open("edit");
  await write(lab, `${await source(page).inputValue()}\nIt has \`{rows}\` rows.`);
  await lab.button("Share…").click();
  const link = await page.locator("[aria-label=Link]").inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator("[data-readout=rows]")).toHaveText("30");
});

test("an event that reaches the editor after it has been left opens no figure", async ({ lab, page }) => {
  await lab.open("edit");
  await write(lab, FIGURE);
  const box = await source(page).elementHandle();
  await page.evaluate(() => {
    location.hash = "#/one-weight";
  });
  await expect(source(page)).toHaveCount(0);
  await box.evaluate(async (box) => {
    box.dispatchEvent(new KeyboardEvent("keyup"));
    await new Promise((done) => setTimeout(done, 300));
  });
  expect(lab.faults).toEqual([]);
});

test("Homework is ticked and unticked below front matter, which keeps its title", async ({ lab, page }) => {
  await lab.open("edit");
  const text = "---\ntitle: Mine\n---\n\n## A step\n";
  await write(lab, text, 0);
  await page.locator("[name=homework]").check();
  await expect(source(page)).toHaveValue(text.replace("\n\n", "\n\n# Mine {.homework}\n\n\n"));
  await expect(faults(page)).toHaveText(/No faults/);
  await page.locator("[name=homework]").uncheck();
  await expect(source(page)).toHaveValue(text.replace("\n\n", "\n\n# Mine\n\n\n"));
  await expect(page.locator("[name=draft]")).toContainText("Mine ·");
});
