// The layout of Your data, its controls for reading, and the choices that stay with a table.

import { readFileSync } from "node:fs";
import { expectNoViolations } from "./axe.js";
import { expect, PHONE, test } from "./lab.js";

const WORKBOOK = {
  name: "seasons.xlsx",
  buffer: readFileSync(new URL("../tables/seasons.xlsx", import.meta.url)),
};
const NAMES = Array.from({ length: 30 }, (_, j) => `Customer score for the enterprise offer <b>${j}`);

const table = (name, head, count, line) => ({
  name,
  buffer: [head, ...Array.from({ length: count }, (_, i) => line(i))].join("\n"),
});
const small = (name, head) =>
  table(name, head, 40, (i) => [(i * 7) % 19, (i * 5) % 11, 2 * ((i * 7) % 19) + Math.sin(i * i)]);

/** Only columns 20 and 4 matter. */
const WIDE = table("wide.csv", [...NAMES, "y"], 150, (i) => {
  const x = NAMES.map((_, j) => Math.sin(i * i * (j + 2) + j));
  return [...x, 3 * x[20] - x[4] + Math.cos(1.7 * i) / 20];
});
const CLASSES = table("classes.csv", "u,v,kind", 90, (i) => [
  (i % 3) + Math.sin(i * i),
  Math.cos(i * i * i),
  ["setosa", "versicolor", "virginica"][i % 3],
]);

const roles = (page) => page.$$eval("[data-role]", (menus) => menus.map((menu) => menu.value));
const listed = (page) =>
  page.$$eval(".kept-list tbody tr:has(th):not([data-constant])", (rows) =>
    rows.map((row) => [...row.querySelectorAll("th, .weight, .sd")].map((cell) => cell.textContent)),
  );

async function choose(lab, name, option) {
  await lab.page.locator(`select[name=${name}]`).selectOption(option);
  await lab.settled();
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("the first screen has the verdict and the roles, and every column's weight is listed", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  await lab.pick(WIDE);
  for (const part of [lab.verdict, page.locator("[data-role='5']"), page.locator(".stage canvas")])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".control[data-disabled]")).toHaveCount(0);
  const rows = await listed(page);
  expect(rows.map(([name]) => name).sort()).toEqual(NAMES.toSorted());
  expect([rows[0][0], Math.round(rows[0][1]), rows[0][2] > 0]).toEqual([NAMES[20], 3, true]);
  expect(rows.filter(([, weight]) => weight === "0")).toHaveLength(30 - (await lab.readout("kept")));
  await expectNoViolations(page);
});

test("a kernel fit lists its rows, and its offer leads by keyboard to each class's weights", async ({
  lab,
  page,
}) => {
  await lab.open("your-data");
  await lab.pick(CLASSES);
  expect(await listed(page)).toHaveLength(await lab.readout("kept"));
  await lab.button("fit on the columns themselves").press("Enter");
  await lab.settled();
  await expect(page.locator("[name=basis]")).toBeFocused();
  await expect(page.locator(".class-name")).toHaveText(["setosa", "versicolor", "virginica"]);
  expect((await listed(page)).map((row) => row.length)).toEqual([7, 7]);
  await expectNoViolations(page);
});

test("either panel fills the screen, and a link can ask for the panel of columns", async ({ lab, page }) => {
  await lab.open("your-data");
  for (const name of ["fit", "kept"]) {
    await page.locator(`[data-figure=${name}] .enlarge`).click();
    await expect(page.locator(`dialog [data-figure=${name}] canvas`)).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
    await expect(page.locator(`.${name}-step [data-figure=${name}]`)).toBeVisible();
  }
  await lab.open("your-data?basis=columns");
  await choose(lab, "basis", "kernel");
  const hidden = page.locator("[data-figure=kept] canvas");
  await expect.poll(() => hidden.evaluate((it) => it.width > 0 && it.width === it.clientWidth)).toBe(true);
  await lab.open("your-data?basis=columns&figures=kept&controls=holdout");
  await expect(page.locator("[data-figure=kept] canvas")).toBeVisible();
  await expect(lab.slider("holdout")).toBeVisible();
});

test("the choices outlast another chapter, and neither Back nor a reload gives them to another table", async ({
  lab,
  page,
}) => {
  const chosen = ["target", "ignored", "number"];
  await lab.open("your-data?basis=columns");
  await lab.pick(small("first.csv", "u,v,y"));
  await choose(lab, "target", "u");
  await page.getByLabel("Role of v").selectOption("ignored");
  await page.getByRole("link", { name: "Contents", exact: true }).click();
  await page.locator(".to-your-data").click();
  await lab.settled();
  expect([await roles(page), await lab.key("basis")]).toEqual([chosen, "columns"]);

  await page.reload();
  await lab.settled();
  expect(await roles(page)).toEqual(["number", "target"]);
  await lab.pick(small("first.csv", "u,v,y"));
  expect(await roles(page)).toEqual(chosen);

  await choose(lab, "target", "v");
  await choose(lab, "model", "svm");
  await lab.pick(small("second.csv", "p,q,z"));
  for (const _ of [1, 2]) {
    await page.goBack();
    await lab.settled();
    expect(await roles(page)).toEqual(["number", "number", "target"]);
  }
});

test("a workbook's other sheet is chosen from its note, and Undo brings back the first", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  await lab.pick(WORKBOOK);
  await choose(lab, "target", "water");
  await lab.button("choose another under Sheet").click();
  await expect(page.locator("[name=sheet_number]")).toBeFocused();
  await choose(lab, "sheet_number", "Autumn");
  expect([await lab.readout("rows"), await lab.key("target")]).toEqual([30, null]);
  await page.locator("#undo").click();
  await lab.settled();
  expect([await lab.readout("rows"), await roles(page)]).toEqual([40, ["target", "number", "number"]]);
});

test("a refused table can be read another way", async ({ lab, page }) => {
  await lab.open("your-data?basis=columns");
  await lab.pick(table("doses.csv", "dose,y", 30, (i) => [i === 6 ? "k/A?" : Math.sin(i), Math.cos(i)]));
  await lab.button("Open it anyway, and say how to read it").click();
  await expect(lab.verdict).toContainText(/cannot be fitted.*line 8/);
  await expect(page.locator("figure:visible")).toHaveCount(0);
  await expectNoViolations(page);
  await lab.type("missing", "k/A?");
  await lab.settled();
  expect(await lab.readout("rows")).toBe(29);
});

test("the header, the decimal mark and the order of dates can each be overruled", async ({ lab, page }) => {
  await lab.open("your-data?basis=columns");
  const line = (i) => `0${1 + (i % 9)}/0${1 + (i % 7)}/2021\t${1 + (i % 8)}.${100 + i * 7}\t${(i * i) % 23}`;
  await lab.pick(table("years.tsv", "day\tsize\ty", 30, line));
  await page.locator("summary", { hasText: "Read as" }).click();
  await choose(lab, "dates", "dmy");
  expect((await roles(page))[0]).toMatch(/^date/);
  await choose(lab, "decimal", "comma");
  const { buffer } = await lab.saved(lab.button("Save the model"));
  expect(String(buffer)).toMatch(/"comma"/);
  expect(String(buffer)).toMatch(/"day_first"/);
  await choose(lab, "header", "0");
  await expect(page.locator(".column-list b")).toHaveText(["1", "2", "3"]);
});

test("the Predict dialog takes a paste, and its notes lead to the other reading", async ({ lab, page }) => {
  await lab.open("your-data?basis=columns");
  await lab.pick(WORKBOOK);
  await lab.button("Predict new rows…").click();
  const status = page.locator("dialog [role=status]");
  await paste(page, "water\tlight\n3\t4\nunknown?\t5\n");
  await expect(status).toContainText(/Pasted text: line 3/);
  await page.locator("dialog summary").click();
  await page.locator("dialog [data-box=missing]").fill("unknown?");
  await page.keyboard.press("Enter");
  await expect(status).toContainText(/Predicted 2 rows.*missing cell/);
  await expectNoViolations(page);
  await paste(page, "water\tlight\n3\t4\n7000\t5\n");
  await expect(status).toContainText(/Predicted 2 rows.*Outside what the model saw/);

  await page.locator("[name=new-rows]").setInputFiles({ ...WORKBOOK, mimeType: "" });
  await expect(status).toContainText("Predicted 40 rows");
  await status.getByRole("button", { name: "choose another under Sheet" }).click();
  await page.locator("dialog select:focus").selectOption("Autumn");
  await expect(status).toContainText("Predicted 30 rows");
  await page.keyboard.press("Escape");
  await expect(page.locator(".table-name")).toContainText("seasons.xlsx");
});

test("saved predictions keep their table's semicolons, and its byte-order mark once", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  for (const mark of ["\ufeff", ""]) {
    const file = table("miete.csv", `${mark}Größe;Miete`, 30, (i) => `${(i * 7) % 19},5;${(i * i) % 23},25`);
    await lab.pick(file);
    const fitted = String((await lab.saved(lab.button("Download the predictions"))).buffer).split("\n");
    expect(fitted[0]).toBe(`${mark}Größe;Miete;predicted;sd;held out`);
    expect(fitted[1]).toMatch(/^0,5;0,25;-?\d+,\d+;\d+,\d+;[01]$/);

    await lab.button("Predict new rows…").click();
    await page
      .locator("[name=new-rows]")
      .setInputFiles({ name: file.name, mimeType: "", buffer: Buffer.from(file.buffer) });
    const { buffer } = await lab.saved(lab.button("Save the rows with their predictions"));
    expect(String(buffer).split("\n")).toEqual(fitted.map((line) => line.replace(/;[^;]*$/, "")));
    await page.keyboard.press("Escape");
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("long names and several classes fit the width", async ({ lab, page }) => {
    await lab.open("your-data?basis=columns");
    for (const file of [WIDE, CLASSES, WORKBOOK]) {
      await lab.pick(file);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      expect(await page.$eval(".kept-list > div", (it) => it.scrollWidth - it.clientWidth)).toBe(0);
      expect(await lab.smallTargets()).toEqual([]);
    }
  });
});
