import { readFile } from "node:fs/promises";
import { expect, test } from "./lab.js";

function rows(count, separator = ",") {
  const line = (i) => [i % 17, (i * 7) % 5, 2 * (i % 17) + Math.sin(i * i) / 10].join(separator);
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}

async function pick(lab, text) {
  await lab.page
    .locator("input[type=file]")
    .setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await lab.settled();
}

test("a picked table is fitted, its names stay text, and its predictions are saved", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  await pick(lab, `<img src=x>,=1+1,y\n${rows(60)}`);
  expect(await lab.readout("rows")).toBe(60);
  expect(await lab.readout("test_error")).toBeLessThan(0.02);
  await expect(page.locator("th").first()).toHaveText("<img src=x>");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
  expect(lines).toHaveLength(61);
  expect(lines[0]).toMatch(/'=1\+1.*,held out$/);
  expect(lines.filter((line) => line.endsWith(",1"))).toHaveLength(12);
});

test("a pasted or dropped table is read too, and any column can be the target", async ({ lab, page }) => {
  await lab.open("your-data?basis=columns");
  const hand = (kind, text) =>
    page.evaluate(
      ([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "paste") data.setData("text/plain", text);
        else data.items.add(new File([text], "dropped.csv"));
        const init = { clipboardData: data, dataTransfer: data, bubbles: true };
        document.body.dispatchEvent(
          kind === "paste" ? new ClipboardEvent(kind, init) : new DragEvent(kind, init),
        );
      },
      [kind, text],
    );
  await hand("paste", `u\tv\ty\n${rows(40, "\t")}`);
  await expect.poll(() => lab.readout("rows")).toBe(40);
  await hand("drop", `u;v;y\n${rows(50, ";")}`);
  await expect.poll(() => lab.readout("rows")).toBe(50);
  await page.locator("select[name=target]").selectOption("u");
  await lab.settled();
  expect(await lab.key("target")).toBe("1");
});

test("a refused file names its fault and leaves the previous result", async ({ lab }) => {
  await lab.open("your-data");
  const [verdict, picture] = [await lab.verdict.textContent(), await lab.pixels()];
  await pick(lab, "x,y\n1,2\n3,4\n5,6,7\n8,9\n");
  await expect(lab.alert).toContainText(/mine\.csv.*line 4/i);
  await pick(lab, "x,y\n1,2\n");
  await expect(lab.alert).toContainText("Nothing was changed");
  await expect(lab.verdict).toHaveText(verdict);
  expect((await lab.pixels()) === picture).toBe(true);
});

test("too many rows are refused at once, and a cancelled fit restores the previous data", async ({
  lab,
  page,
}) => {
  await lab.open("your-data");
  const verdict = await lab.verdict.textContent();
  const noisy = Array.from(
    { length: 6000 },
    (_, i) => `${Math.sin(i)},${Math.cos(3 * i)},${Math.sin(i * i)}`,
  ).join("\n");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "big.csv", mimeType: "text/csv", buffer: Buffer.from(noisy) });
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(lab.verdict).toHaveText(verdict);
  await pick(lab, rows(7000));
  await expect(lab.verdict).toContainText("at most 5000 rows");
});

test("the file picked last wins, even if an earlier one is slower to arrive", async ({ lab, page }) => {
  await lab.open("your-data?basis=columns");
  await page.evaluate(() => {
    const { arrayBuffer } = File.prototype;
    const released = new Promise((release) => Object.assign(window, { release }));
    File.prototype.arrayBuffer = function () {
      return (this.name === "slow.csv" ? released : Promise.resolve()).then(() => arrayBuffer.call(this));
    };
  });
  const buffer = Buffer.from(rows(90));
  await page.locator("input[type=file]").setInputFiles({ name: "slow.csv", mimeType: "text/csv", buffer });
  await pick(lab, rows(40));
  await page.evaluate(() => window.release());
  await lab.settled();
  await lab.settled();
  expect(await lab.readout("rows")).toBe(40);
});

test("a new table leaves behind the old one's target and pin, and Undo does not bring them back", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  await pick(lab, `u,v,y\n${rows(40)}`);
  await page.locator("select[name=target]").selectOption("u");
  await lab.settled();
  await page.locator("#pin").click();
  await expect(page.locator("#pin")).toHaveAttribute("aria-pressed", "true");
  await pick(lab, `p,q,z\n${rows(50)}`);
  await expect(page.locator("#pin")).toHaveAttribute("aria-pressed", "false");
  await page.locator("#undo").click();
  await lab.settled();
  expect([await lab.key("target"), await lab.key("pin")]).toEqual([null, null]);
});
