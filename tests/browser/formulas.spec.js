// Formulas and Markdown as teachers write them.

import { readdirSync, readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, PAGE, test } from "./lab.js";

const LESSONS = new URL("../../lessons/", import.meta.url);
const FIGURE = '```figure\nlink = "one-weight?a=0&b=0"\ncontrols = ["observed"]\n```\n';

async function faultsOf(page, text) {
  await page.locator("[name=source]").fill(text);
  await expect(page.locator("[data-faults]")).toBeAttached();
  return page.locator(".faults li").allTextContents();
}

test("every built-in formula typesets", async ({ lab, page }) => {
  await lab.open("edit");
  await expect(page.locator("[data-faults]")).toBeAttached();
  for (const file of readdirSync(LESSONS, { recursive: true }).filter((name) => name.endsWith(".md"))) {
    // Without its figures a lesson needs no fits, and a chapter's prose no chapter.
    const text = readFileSync(new URL(file, LESSONS), "utf8").replaceAll(/^```figure\n[^`]*```$/gm, "");
    const faults = await faultsOf(page, `\`\`\`Figure\n\`\`\`\n## Start\n\n${text}\n\n$\\lastformula$`);
    expect(faults, file).toEqual([expect.stringMatching(/no block/), expect.stringMatching(/lastformula/)]);
  }
  for (const deck of ["exercises-1", "exercises-2"]) {
    await lab.open(`${deck}?sheet=answers`);
    await expect(page.locator(".bad-tex")).toHaveCount(0);
  }
});

test("LaTeX's environments, delimiters and commands are typeset", async ({ lab, page }) => {
  await lab.open("edit");
  const text = String.raw`---
title: On \(\gamma\)
author: A. Teacher
---
\newcommand{\w}{\mathbf{w}}

## About $\w$

It costs $20-$30, and $ x $ is \(\w\).

\begin{align}
a &= b \tag{1} \\
  &- c \label{two}
\end{align}

$$\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}$$

$$
\begin{gather} a \\ b \end{gather}
$$

\[
\begin{eqnarray} a &=& b \\ &=& c \end{eqnarray}
\]

\begin{alignat}{2} a &= b & c &= d \\ e &= f & g &= h \end{alignat}
`;
  expect(await faultsOf(page, text)).toEqual([]);
  const preview = page.locator(".preview");
  await expect(preview.locator("h1 math, h2:visible math")).toHaveCount(2);
  await expect(preview.locator(".equation mtr")).toHaveCount(10);
  await expect(preview).toContainText("It costs $20-$30, and");
  await expect(preview).not.toContainText(/\\|title:/);
});

test("bad TeX in an answer's words is marked at its own line", async ({ lab, page }) => {
  await lab.open("edit");
  const question = String.raw`ask = "Is $\theta$ zero?"
answer = "best_gamma"
says = 'It is $\gama$.'
choices = [
  { text = "Yes", range = [0, 0] },
  { text = "No", range = [0, inf], why = '$\frac{1$' },
]`;
  expect(await faultsOf(page, `## S\n${FIGURE}\`\`\`question\n${question}\n\`\`\``)).toEqual([
    expect.stringMatching(/^Line 9 bad TeX/),
    expect.stringMatching(/^Line 12 bad TeX/),
  ]);
  await expect(page.locator(".asking math").first()).toHaveText("θ");
});

test("a comment is in the Markdown file, and in nothing that is made for readers", async ({ lab, page }) => {
  await lab.open("edit");
  await faultsOf(
    page,
    `# T <!-- hush-hush -->\n\n## S\n${FIGURE}Words.\n<!-- hush-hush: the answer is 8 -->`,
  );
  await expect(page.locator(".preview")).not.toContainText("hush");
  await lab.button("Share…").click();
  expect(String((await lab.saved(lab.button("Save the Markdown"))).buffer)).toContain("the answer is 8");
  const { name, buffer } = await lab.saved(lab.button("Save the page"));
  expect(`${name} ${buffer}`.includes("hush-hush")).toBe(false);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const packed = Buffer.from(new URLSearchParams(link.split("?")[1]).get("text"), "base64url");
  expect(String(inflateSync(packed))).toMatch(/^(?!.*hush).*Words/s);
});

test("the built styles underline with longhands, which older Safari needs", () => {
  const shorthands = readFileSync(new URL(PAGE), "utf8").match(/text-decoration:[^;}"]*/g) ?? [];
  expect(shorthands.filter((rule) => !/: ?(none|underline|line-through)$/.test(rule))).toEqual([]);
});
