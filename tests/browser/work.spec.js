// A student's work changes only by their own action, and a teacher's marks come from the newest key.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expectNoViolations } from "./axe.js";
import { expect, Lab, PAGE, stored, test } from "./lab.js";

const LESSON = readFileSync(stored("lesson-1.md"), "utf8");
const LINK = readFileSync(stored("lesson-1.link"), "utf8").trim().slice(2);
const HAND_IN = { name: "zoë.json", buffer: readFileSync(stored("hand-in-1.json")) };
const STORAGE = JSON.parse(readFileSync(stored("storage-1.json"), "utf8"));

const box = (page) => page.locator("input[type=text][name=guess]").first();
const source = (page) => page.locator("[name=source]");

async function check(page, text) {
  await box(page).fill(text);
  await box(page).press("Enter");
}

async function anotherTab(context, link) {
  const tab = new Lab(await context.newPage());
  await tab.open(link);
  return tab;
}

/** Of the exercises that are open. */
async function handedIn(lab) {
  await lab.button("Hand in").click();
  await lab.page.locator("[name=student]").fill("Ada");
  const { buffer } = await lab.saved(lab.button("Save my hand-in"));
  await lab.button("Close").click();
  return JSON.parse(buffer).answers;
}

async function write(lab, text) {
  await source(lab.page).fill(text);
  await expect(lab.page.locator("[data-faults]")).toContainText("No faults");
}

test("Back, another tab and a classmate's link leave the latest answer", async ({ lab, page, context }) => {
  await lab.open("exercises-1");
  await check(page, "1");
  await page.getByRole("heading", { level: 1 }).click();
  await check(page, "1.31");
  await page.goBack();
  await lab.settled();
  await expect(box(page)).toHaveValue("1.31");
  const other = await anotherTab(context, "exercises-1?guess=7");
  await expect(box(other.page)).toHaveValue("1.31");
  await check(other.page, "2");
  await expect(box(page)).toHaveValue("2");
  await page.reload();
  await expect(box(page)).toHaveValue("2");
  await lab.open("exercises-1?guess=9&reveal=1");
  await expect(lab.alert).toContainText("Your own work is as it was");
  await lab.button("Back to the question").click();
  await expect(box(page)).toBeEditable();
  expect(await handedIn(lab)).toEqual([{ question: 1, guess: 2, tries: 3, shown: false }]);
});

test("a choice that came with a link counts once it is checked", async ({ lab, page }) => {
  await lab.open(`${LINK}&beat=3&guess=2`);
  const [step, row] = [page.locator("[data-step='3']"), page.locator(".hand-in li > :last-child").nth(1)];
  await expect(step).toContainText("came with the link");
  await expect(row).toHaveText("not answered");
  await step.getByRole("button", { name: "Check" }).click();
  await expect(row).toHaveText("answered");
});

test("the answer sheet asks first, and the contents find the variant after a reload", async ({
  lab,
  page,
}) => {
  await lab.open("exercises-1?variant=2041");
  await check(page, "1");
  await page.getByRole("link", { name: "Answer sheet" }).click();
  await expectNoViolations(page);
  await page.keyboard.press("Enter");
  await lab.open("two-weights");
  await page.reload();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Exercises 1" }).click();
  await expect(box(page)).toHaveValue("1");
  expect(await handedIn(lab)).toEqual([{ question: 1, guess: 1, tries: 1, shown: false }]);
  await page.getByRole("link", { name: "Answer sheet" }).click();
  await lab.button("Show them").click();
  await page.goBack();
  expect((await handedIn(lab)).map(({ shown }) => shown)).toEqual(Array(5).fill(true));
});

test("one student carries on from a hand-in, and the next starts afresh", async ({ lab, page }) => {
  const carryOn = async (file) => {
    await lab.button("Carry on from a hand-in").click();
    await lab.pick(file);
  };
  await lab.open(LINK);
  await carryOn({ name: "cut.json", buffer: HAND_IN.buffer.subarray(0, 90) });
  await expect(page.getByRole("dialog")).toContainText("cut.json is damaged: its end is missing.");
  await lab.pick(HAND_IN);
  expect(await lab.key("variant")).toBe("2041");
  await page.goto("about:blank");
  await lab.open(LINK);
  const again = JSON.parse((await lab.saved(lab.button("Save my hand-in"))).buffer);
  expect(again).toMatchObject(JSON.parse(HAND_IN.buffer));

  await lab.button("Start afresh").click();
  await lab.button("Remove them").click();
  await expect(box(page)).toHaveValue("");
  await expect(page.locator("[name=student]")).toHaveValue("");
  await expect(page.locator(".hand-in li[data-answered]")).toHaveCount(0);
  await check(page, "5");
  await carryOn(HAND_IN);
  await lab.button("Replace them").click();
  await expect(box(page)).toHaveValue(String(JSON.parse(HAND_IN.buffer).answers[0].guess));
});

test("full storage is told at once, and leaving asks until the work is saved", async ({ lab, page }) => {
  const asksToStay = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await lab.open("exercises-1");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  expect(await asksToStay()).toBe(false);
  await check(page, "1");
  await expect(lab.alert).toContainText("will not keep your answers");
  expect(await asksToStay()).toBe(true);
  expect(await handedIn(lab)).toHaveLength(1);
  expect(await asksToStay()).toBe(false);
  await check(page, "2");
  expect(await asksToStay()).toBe(true);
});

test("a prediction in another step outlasts a reload", async ({ lab, page }) => {
  await lab.open("lecture-1?beat=5");
  await page.getByRole("radio").nth(1).check();
  await lab.button("Next ›").click();
  await page.reload();
  await lab.button("‹ Back").click();
  await expect(page.getByRole("radio").nth(1)).toBeChecked();
});

test("all that version 1 stored in a browser opens whole", async ({ lab, page }) => {
  await lab.open("");
  await page.evaluate((items) => Object.assign(localStorage, items), STORAGE);
  await page.reload();
  await lab.open("exercises-1?variant=7");
  expect(await handedIn(lab)).toEqual(JSON.parse(STORAGE["sparsity-lab-work-exercises-1-7"]).answers);
  await page.evaluate((items) => Object.assign(localStorage, items), STORAGE);
  await lab.open(LINK);
  await expect(box(page)).toHaveValue("4.5");
  await expect(page.locator("[name=student]")).toHaveValue("Zoë Ng");
  await lab.open("lesson?id=dccdcdffb10456fd");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("A long lesson");
  await lab.open("edit");
  await expect(source(page)).toHaveValue(LESSON);
  await expect(page.locator("[name=draft] option")).toHaveText([/^One weight/, /^A second draft/]);
});

test("a mended draft marks what was shared, and says when it no longer can", async ({ lab, page }) => {
  const [score, results] = [page.locator("[data-score]"), page.locator(".results")];
  await lab.open("edit");
  await write(lab, LESSON);
  await lab.button("View").click();
  await page.locator("#share").click();
  await page.goBack();
  const mended = LESSON.replace("which γ is best", "what is the best γ").replace(
    "hide = []",
    "hide = []\nwithin = 1",
  );
  await write(lab, mended);
  await expect(page.locator(".departed")).toBeHidden();
  await lab.drop(HAND_IN);
  await expect(score).toHaveText("3 of 3");
  await expect(results).toContainText(
    /from your draft, last changed .*1 student had its questions in other words/,
  );

  await lab.open("edit");
  await write(lab, mended.replace("4.0]", "5.0]"));
  await expect(page.locator(".departed")).toContainText("question 1 has another vary");
  await page.reload();
  await lab.settled();
  await lab.drop(HAND_IN);
  await expect(score).toHaveText("3 of 3");
  await expect(results).toContainText("from your draft as it was last mended");
});

test("a teacher can match a Markdown file to skipped hand-ins", async ({ lab, page }) => {
  await lab.open("mark");
  await lab.pick(HAND_IN, { name: "mended.md", buffer: LESSON.replace("is best?", "is the best?") });
  await expect(page.locator(".skipped")).toContainText("other words");
  await expectNoViolations(page);
  await lab.button("Mark by this text").click();
  await expect(page.locator("[data-score]")).toHaveText("2 of 3");
  await expect(page.locator(".results")).toContainText("from the file mended.md");
});

test("an older engine's answer about Your data is set aside by name", async ({ lab, page }) => {
  await lab.open("mark");
  await lab.pick(HAND_IN, { name: "set.md", buffer: LESSON });
  await expect(page.locator(".set-aside")).toHaveText(
    /^Question 4, “A table”, is set aside for Zoë Ng\..*0\.1\.0.*Mark it in the page that was handed out\.$/,
  );
  await expect(page.locator(".marks tbody td")).toHaveText(["2 of 3", /✓/, /✓/, /✗/, "set aside 20"]);
  await expect(page.locator(".results")).toContainText("The mean score is 2.0 of 3.");
});

test("each tab keeps its own draft through a reload", async ({ lab, page, context }) => {
  await lab.open("edit");
  await source(page).fill("# First");
  const other = await anotherTab(context, "edit");
  await other.pick({ name: "second.md", buffer: "# Second" });
  await source(other.page).fill("# Second, changed");
  await page.reload();
  await expect(source(page)).toHaveValue("# First");
});

test("a saved homework prints no answer, and shares a link that opens elsewhere", async ({
  lab,
  page,
}, info) => {
  const manual = readFileSync(new URL("../../docs/homework.md", import.meta.url), "utf8");
  await lab.open("edit");
  await write(lab, manual.split("````")[1].replace("markdown\n", ""));
  await lab.button("Share…").click();
  const path = info.outputPath("saved.html");
  writeFileSync(path, (await lab.saved(lab.button("Save the page"))).buffer);
  lab.allow("file:");
  await page.goto(pathToFileURL(path).href);
  await check(page, "1000");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator(".handout p")).toHaveText(/^t = [\d.]+; a = 0; b = 0\. Sparsity Lab\s*$/);
  await page.locator("#share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toMatch(/#\/lesson\?(beat=1&)?text=[\w-]+$/);
  expect(String((await lab.saved(page.locator("[data-export='prediction.csv']"))).buffer)).not.toMatch(
    /handle|γ = [1-9]/,
  );
  await page.goto(PAGE + new URL(link).hash);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("One weight, at home");
  await lab.open(LINK.slice(0, -40));
  await expect(lab.alert).toContainText("This lesson could not be opened");
});
