// A teacher's lesson at its limit of 200 steps: opening it, typing in it, and marking a class.

import { readFileSync } from "node:fs";
import { isWanted, open, quantile, ready } from "./browser.mjs";

const RUNS = 5;
const CLASS = 300;
const QUESTIONS = 10;

/** Each step has a figure, a phrase, a live number and TeX, and some ask a varied question. @param {number} index */
function step(index) {
  const asks = index % (200 / QUESTIONS) === 0;
  const figure = `link = "one-weight?a=0&b=0&noise_variance=${1 + index / 100}"\n${asks ? "vary = { observed = [2.5, 5] }\n" : ""}`;
  const question = asks ? '```question\nask = "Which γ is best?"\nanswer = "best_gamma"\n```\n' : "";
  const words = `With $\\sigma^2 = ${index}$, try [a small one](set:observed=0.5). The mean is \`{posterior_mean}\`.`;
  return `## Step ${index + 1}\n\n\`\`\`figure\n${figure}\`\`\`\n\n${words}\n\n${question}`;
}
const LESSON = `# Long\n\n${Array.from({ length: 200 }, (_, index) => step(index)).join("\n")}`;

/** @param {string} name @param {string} text */
function file(name, text) {
  return { name, mimeType: "", buffer: Buffer.from(text) };
}

/** Runs in the page. Each wait of a 4 ms timer bounds the tasks within it. */
function watch() {
  const [waits, times] = [/** @type {number[]} */ ([]), { picked: 0, drawn: 0, ready: 0 }];
  let before = performance.now();
  setInterval(() => {
    const now = performance.now();
    waits.push(now - before);
    before = now;
    if (!times.picked) return;
    if (document.querySelector(".essay canvas")) times.drawn ||= now - times.picked;
    const isDone = document.querySelector("html[data-state=ready] :is(.closing, .marks)");
    if (isDone) times.ready ||= now - times.picked;
  }, 4);
  const picked = () => {
    [times.picked, waits.length] = [performance.now(), 0];
  };
  addEventListener("change", picked, { capture: true });
  Object.assign(window, { waits, times });
}

if (isWanted("lesson open")) {
  const runs = /** @type {Record<string, number>[]} */ ([]);
  for (let run = 0; run < RUNS; run++) {
    const page = await open("lesson", watch);
    await page.setInputFiles("[type=file]", file("long.md", LESSON));
    await page.waitForFunction("times.ready", null, { polling: 200 });
    runs.push(await page.evaluate("times"));
    await page.close();
  }
  const [drawn, built] = ["drawn", "ready"].map((key) =>
    quantile(
      runs.map((run) => run[key] ?? 0),
      0.5,
    ),
  );
  console.log(`lesson open: first figure ${drawn}, all 200 steps ${built}`);
}

if (isWanted("lesson type")) {
  const page = await open("edit", watch);
  await page.setInputFiles("[type=file]", file("long.md", LESSON));
  await page.getByText("No faults in 200 steps").waitFor({ timeout: 120_000 });
  await page.locator("[name=source]").evaluate((/** @type {HTMLTextAreaElement} */ box) => {
    box.focus();
    box.setSelectionRange(
      box.value.indexOf("With $\\sigma^2 = 100"),
      box.value.indexOf("With $\\sigma^2 = 100"),
    );
  });
  await page.keyboard.press("Space");
  await page.waitForTimeout(1000);
  await page.evaluate(() => {
    const keys = /** @type {number[]} */ ([]);
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => keys.push(performance.now() - timeStamp))),
    );
    Object.assign(window, { keys });
    Reflect.get(window, "waits").length = 0;
  });
  // The pauses between words let the preview and the check run.
  for (let word = 0; word < 20; word++) {
    await page.keyboard.type("words ", { delay: 70 });
    await page.waitForTimeout(150 + 10 * word);
  }
  const [keys, waits] = await page.evaluate("[keys, waits]");
  console.log(
    `lesson type: key to frame ${quantile(keys, 0.5)} / ${quantile(keys, 0.99)}, longest wait ${quantile(waits, 1)}`,
  );
  await page.close();
}

if (isWanted("lesson mark")) {
  const student = await open("lesson");
  await student.setInputFiles("[type=file]", file("long.md", LESSON));
  await student.fill("[name=student]", "A");
  const [download] = await Promise.all([
    student.waitForEvent("download"),
    student.getByText("Save my hand-in").click(),
  ]);
  const blank = JSON.parse(readFileSync(await download.path(), "utf8"));
  await student.close();
  const answers = Array.from({ length: QUESTIONS }, (_, index) => ({
    question: index + 1,
    guess: 9,
    tries: 1,
    shown: false,
  }));
  const handIns = Array.from({ length: CLASS }, (_, variant) =>
    file(`${variant}.json`, JSON.stringify({ ...blank, name: `Student ${variant}`, variant, answers })),
  );
  const page = await open("mark", watch);
  await page.setInputFiles("[type=file]", [file("long.md", LESSON), ...handIns]);
  await page.waitForFunction("times.ready", null, { polling: 200, timeout: 120_000 });
  await ready(page);
  const [times, waits] = await page.evaluate("[times, waits]");
  console.log(
    `lesson mark: ${CLASS} hand-ins of ${QUESTIONS} answers ${times.ready.toFixed(0)}, longest wait ${quantile(waits, 1)}`,
  );
  await page.close();
}
