import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./lab.js";

async function openNotices(lab, page) {
  await lab.open("");
  await expect(page.getByText("Permission is hereby granted")).toHaveCount(0);
  await page
    .getByRole("contentinfo")
    .getByRole("button", { name: /Licences/ })
    .click();
  return page.$$eval("dialog details", (entries) =>
    entries.map((entry) => ({
      works: entry.querySelector("summary").textContent.split(", "),
      text: entry.querySelector("pre").textContent,
    })),
  );
}

test("the footer leads to the terms of each kind of work in the page", async ({ lab, page }) => {
  const notices = await openNotices(lab, page);
  const termsOf = (name) =>
    notices
      .filter(({ works }) => works.some((work) => work.replace(/ [\d.]+$/, "") === name))
      .map(({ text }) => text)
      .join("");
  for (const [name, terms] of [
    ["nalgebra", /Apache License/],
    ["wasm-bindgen", /Alex Crichton.*Permission is hereby granted/s],
    ["plotters", /Hao Hou.*Permission is hereby granted/s],
    ["Rust’s standard library", /Permission is hereby granted/],
    ["uqr", /Project Nayuki/],
    ["temml", /Ron Kok/],
    ["gifenc", /DesLauriers.*Permission is hereby granted/s],
    ["inter-ui", /SIL Open Font License/],
    ["@fontsource/stix-two-math", /STIX Fonts Project Authors/],
    ["The data from MASS and openintro", /GNU GENERAL PUBLIC LICENSE\s+Version 3/],
    ["The digits from scikit-learn", /scikit-learn developers.*Redistribution and use/s],
  ])
    expect(termsOf(name), name).toMatch(terms);
  for (const absent of ["clap", "proptest", "syn", "typescript"]) expect(termsOf(absent), absent).toBe("");
  expect(new Set(notices.map(({ text }) => text.replaceAll(/\s/g, ""))).size).toBe(notices.length);
});

test("an opened notice fits a phone, and passes axe", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openNotices(lab, page);
  await page.getByText("The data from MASS").click();
  expect(await page.getByRole("dialog").evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
});

test("the crate and the npm package state the same licences, with the GPL at version 3 only", () => {
  const read = (file) => readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const { license } = JSON.parse(read("package.json"));
  expect(license.match(/GPL\S*/g)).toEqual(["GPL-3.0-only"]);
  expect(read("Cargo.toml")).toContain(`license = "${license}"`);
});
