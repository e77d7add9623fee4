// The page on a host that sends a Content-Security-Policy.

import { readFileSync } from "node:fs";
import { expect, PAGE, test } from "./lab.js";

const HOST = "https://course.test/";
const GUIDE = readFileSync(new URL("../../docs/installing.md", import.meta.url), "utf8");
const DOCUMENTED = GUIDE.match(/^Content-Security-Policy: (.*)/m)[1];

async function openUnder(policy, page, link) {
  const headers = { "content-type": "text/html", "content-security-policy": policy };
  await page.route(`${HOST}**`, (route) => route.fulfill({ headers, body: readFileSync(new URL(PAGE)) }));
  await page.goto(`${HOST}#/${link}`);
}

function shownText(page) {
  return page.locator("body").innerText();
}

test("under the documented policy a fit runs in its worker and is exported, with nothing refused", async ({
  lab,
  page,
}) => {
  lab.allow(HOST);
  await openUnder(DOCUMENTED, page, "many-weights");
  await lab.settled();
  expect(await lab.readout("kept")).toBeLessThanOrEqual(10);
  expect(page.workers()).toHaveLength(1);
  await page.locator("#share").click();
  const download = page.waitForEvent("download");
  await page.locator('[data-export$=".png"]').first().click();
  const png = readFileSync(await (await download).path());
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16)]).toEqual(["PNG", 2640]);
});

test("a fit still ends where the policy forbids workers, fonts and images", async ({ page }) => {
  await openUnder(
    DOCUMENTED.replaceAll(/(worker|font|img)-src[^;]*/g, "$1-src 'none'"),
    page,
    "many-weights",
  );
  await expect(page.locator("[data-readout=kept]")).toHaveAttribute("data-value", /^\d+$/, {
    timeout: 60_000,
  });
});

for (const [policy, cause] of [
  ["default-src 'self'", "forbids inline scripts"],
  ["script-src 'self'", "forbids inline scripts"],
  ["script-src 'unsafe-inline'", "forbids WebAssembly"],
  ["style-src 'self'", "forbids inline styles"],
  ["require-trusted-types-for 'script'", "requires Trusted Types"],
]) {
  test(`under ${policy} the page says that the site ${cause}`, async ({ page }) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await openUnder(policy, page, "");
    await expect(page.getByRole("alert")).toHaveText(new RegExp(`Content-Security-Policy.*${cause}`, "s"));
    expect(await shownText(page)).toBe(await page.getByRole("alert").innerText());
    expect(errors).toEqual([]);
  });
}

test("the message about a policy is hidden from the moment it is read, on a normal load", async ({
  lab,
  page,
}) => {
  await page.addInitScript(() => {
    new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      const message = added.find((node) => node.id === "blocked");
      if (message) window.wasShown = message.checkVisibility();
    }).observe(document, { childList: true, subtree: true });
  });
  await lab.open("");
  expect(await page.evaluate(() => window.wasShown)).toBe(false);
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });
  test("without JavaScript the page asks for it, and blames no policy", async ({ page }) => {
    await page.goto(PAGE);
    expect(await shownText(page)).toMatch(/^Sparsity Lab computes.*needs JavaScript[^.]*\.$/);
  });
});
