// No action is lost, and no right answer refused.

import { expect, PHONE, test } from "./lab.js";

const check = (page) => page.getByRole("button", { name: "Check" });

test("a refused box stops the check, and keeps its text and its reason", async ({ lab, page }) => {
  await lab.open("exercises-1?beat=5");
  await page.locator("[data-box=phi]").fill("1, 0.99, 0");
  await check(page).click();
  await expect(lab.alert).toContainText("rows of two numbers, not 3");
  await expect(page.locator("[data-box=phi]")).toHaveValue("1, 0.99, 0");
  await expect(page.locator(".result")).not.toContainText(/[✓✗]/);
  await page.locator("[data-box=phi]").fill("1; 0,981; 0; 0,196");
  await check(page).click();
  await expect(page.locator(".result")).toContainText("✓");
  await lab.type("phi", "1, abc, 0, 1");
  await expect(lab.alert).toContainText("abc");
  await expect(page.locator(".result")).not.toContainText("✓");
});

test("a refusal takes the place of the last answer's tick", async ({ lab, page }) => {
  await lab.open("exercises-2?beat=4");
  const [delta, residual] = (await page.locator("h1").textContent()).match(/\d[\d.]*\d|\d/g);
  const box = page.locator("[name=guess]");
  await box.fill(`${residual} / ${delta}\u200b times`);
  await box.press("Enter");
  await expect(page.locator(".result")).toContainText("✓");
  await box.fill("many");
  await box.press("Enter");
  await expect(lab.alert).toContainText("must be a number");
  await expect(page.locator(".result")).not.toContainText("✓");
  await expect(box).toHaveValue("many");
  expect(await lab.key("guess")).toBe(null);
});

test("the variant is shown, and the contents keep it", async ({ lab, page }) => {
  await lab.open("exercises-1?variant=2041");
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Exercises 2" }).click();
  await expect(page.locator(".eyebrow")).toHaveText(/Exercises 2.*variant 2041/);
});

test("a link that is followed in the middle of a change still opens", async ({ lab, page }) => {
  await lab.open("");
  await lab.slider("a").evaluate((slider) => {
    document.querySelector(".to-your-data").click();
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
  });
  await expect(page.locator("[data-chapter=your-data]")).toBeVisible();
});

test("the address holds the end of a play at once, also past the history's limit", async ({ lab, page }) => {
  await lab.open("dual-form");
  const atTheEnd = await page.locator("[data-play]").evaluate((play) => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("too often", "SecurityError");
    };
    play.click();
    return new Promise((done) =>
      new MutationObserver(() => done(location.hash)).observe(play, { childList: true }),
    );
  });
  expect(atTheEnd).toContain("gamma=100&");
});

test("the delete tool takes the point under the handle", async ({ lab, page }) => {
  await lab.open("machines?tool=add");
  const { x, y } = await lab.centre(page.locator("[data-figure=svm] canvas"));
  const description = page.locator("[data-figure=svm] canvas");
  await page.mouse.click(x + 150, y - 100);
  await expect(description).toHaveAttribute("aria-label", /among 101 points/);
  await page.locator("select[name=tool]").selectOption("delete");
  await page.mouse.click(x + 150, y - 100);
  await expect(description).toHaveAttribute("aria-label", /among 100 points/);
  expect(await lab.key("edits")).toBe("100,0,0,-1");
});

test("the first Undo after Reset or Redo works, though that button then vanishes", async ({ lab, page }) => {
  await lab.open("one-weight?observed=3");
  for (const id of ["reset", "redo"]) {
    await page.locator(`#${id}`).click();
    await expect(page).not.toHaveURL(/observed=3/);
    await page.locator("#undo").click();
    await expect(page).toHaveURL(/observed=3/);
  }
});

test("a drag that rests is one undo, and the next drag another", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open("two-weights");
  const handle = lab.handle("overlap", "likelihood");
  const { x, y } = await lab.centre(handle);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 30, y);
  await page.clock.fastForward(5000);
  await page.mouse.move(x - 60, y);
  await page.mouse.up();
  const first = await lab.key("t");
  await lab.drag(handle, 0, -30);
  for (const t of [first, null]) {
    await page.locator("#undo").click();
    expect(await lab.key("t")).toBe(t);
  }
});

test("a button that has done its work keeps the focus", async ({ lab, page }) => {
  await lab.open("dual-form?trail=1,4");
  const clear = page.getByRole("button", { name: "Clear trails" });
  await clear.press("Enter");
  await expect(clear).toBeDisabled();
  await expect(clear).toBeFocused();
});

test("Reset in a frame returns to what was embedded", async ({ lab }) => {
  const frame = await lab.embed("two-weights?a=0&b=0&embed=1");
  await frame.locator("[name=a]").press("End");
  await frame.getByRole("button", { name: "Reset" }).click();
  await expect(frame.locator("[data-box=a]")).toHaveValue("0");
});

for (const [link, size] of [
  ["lecture-1?beat=5&present=1", {}],
  ["two-weights?present=1", {}],
  ["exercises-1", PHONE],
]) {
  test.describe(link, () => {
    test.use(size);

    test("a notice covers no button", async ({ lab, page }) => {
      await lab.open(link);
      const box = page.locator("main [type=text]").first();
      await box.fill("x");
      await box.press("Enter");
      const notice = await lab.alert.boundingBox();
      for (const button of await page.locator("#app button:visible:not([data-handle])").all()) {
        const { x, y, width, height } = await button.boundingBox();
        const isClear =
          x > notice.x + notice.width ||
          x + width < notice.x ||
          y > notice.y + notice.height ||
          y + height < notice.y;
        expect(isClear, await button.textContent()).toBe(true);
      }
    });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap on the plot and a wrong try do not spoil the right answer", async ({ lab, page }) => {
    await lab.open("exercises-2?variant=2041&beat=5");
    await page.locator("figure canvas:visible").tap({ position: { x: 200, y: 90 } });
    await page.locator("[data-box=epsilon]").fill("0.05");
    await check(page).tap();
    await expect(page.locator(".result")).toContainText("Not yet");
    await page.locator("[data-box=epsilon]").fill("0.16");
    const { x, y } = await lab.centre(check(page));
    await page.touchscreen.tap(x, y);
    await expect(page.locator(".result")).toContainText("Done");
  });

  test("Undo, Redo and Pin stay within reach", async ({ lab, page }) => {
    await lab.bench("dual-form");
    await lab.slider("w").press("End");
    for (const [name, key, value] of [
      ["Undo", "w", null],
      ["Redo", "w", "5"],
      ["Pin", "pin", "w:5"],
    ]) {
      await expect(page.getByRole("button", { name })).toBeInViewport();
      await page.getByRole("button", { name }).tap();
      expect(await lab.key(key)).toBe(value);
    }
  });

  test("every slider's thumb is a target of 44 px", async ({ lab, page }) => {
    await lab.bench("dual-form");
    const devtools = await page.context().newCDPSession(page);
    const { root } = await devtools.send("DOM.getDocument", { depth: -1, pierce: true });
    const all = (node) => [node, ...[...(node.children ?? []), ...(node.shadowRoots ?? [])].flatMap(all)];
    const thumbs = all(root).filter((node) => node.attributes?.includes("thumb"));
    expect(thumbs.length).toBe(await page.locator("[type=range]").count());
    for (const { nodeId } of thumbs) {
      const { model } = await devtools.send("DOM.getBoxModel", { nodeId });
      expect([model.width, model.height]).toEqual([44, 44]);
    }
  });
});
