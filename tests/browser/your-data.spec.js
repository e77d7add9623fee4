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
  await expect(page.locator(".column-list b").first()).toHaveText("<img src=x>");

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

/** At once: on a fast machine the fit ends before the button has appeared. */
const cancel = (page) => page.locator("#cancel").dispatchEvent("click");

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
  await expect(page.locator(".table-step")).toContainText("big.csv");
  await cancel(page);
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
  await expect(page.locator("#undo")).toBeHidden();
  await page.keyboard.press("Control+z");
  await lab.settled();
  expect([await lab.key("target"), await lab.key("pin")]).toEqual([null, null]);
});

/** y = 2x, and 5 more in the north. `noise` has no part in it. */
function survey(count) {
  const line = (i) => {
    const [x, zone] = [(i * 7) % 19, ["north", "south", "east"][i % 3]];
    const y = 2 * x + (zone === "north" ? 5 : 0) + Math.sin(i * i) / 10;
    return [9000 + ((i * 37) % 1009), x, zone, Math.cos(i * i * i), y].join();
  };
  return ["id,x,zone,noise,y", ...Array.from({ length: count }, (_, i) => line(i))].join("\n");
}

const roles = (page) => page.$$eval("[data-role]", (menus) => menus.map((menu) => menu.value));

test("roles are guessed and changed, and columns vanish only at a = b = 0", async ({ lab, page }) => {
  await lab.open("your-data");
  await expect(lab.slider("a")).toHaveCount(0);
  await page.locator("select[name=basis]").selectOption("columns");
  await pick(lab, survey(90));
  expect(await roles(page)).toEqual(["identifier", "number", "category", "number", "target"]);
  expect(await lab.readout("test_rms")).toBeLessThan(0.1);
  expect(await lab.readout("kept")).toBeLessThan(5);

  await lab.type("a", "1");
  await lab.settled();
  expect([await lab.key("b"), await lab.readout("kept")]).toEqual(["1", 5]);
  await lab.type("a", "0");
  await page.getByLabel("Role of zone").selectOption("ignored");
  await lab.settled();
  expect(await lab.key("roles")).toBe("3-ignored");
  expect(await lab.readout("test_rms")).toBeGreaterThan(1);
  expect(await lab.contradictions()).toEqual([]);
});

test("a saved model predicts new rows after a reload, as the fit on show did", async ({ lab, page }) => {
  const give = (name, file, text) =>
    page
      .locator(`input[name=${name}]`)
      .setInputFiles({ name: file, mimeType: "", buffer: Buffer.from(text) });
  const predicted = async () => {
    await give("new-rows", "new.csv", "zone,x,noise,predicted\nnorth,3,0,=1+1\nwest,3,,b");
    await expect(page.locator("dialog [role=status]")).toContainText(
      /Predicted 2 rows.*missing cell.*“west”/,
    );
    return String((await lab.saved(lab.button("Save the rows with their predictions"))).buffer);
  };
  await lab.open("your-data?basis=columns");
  await pick(lab, survey(90));
  const model = await lab.saved(lab.button("Save the model"));
  await lab.button("Predict new rows…").click();
  const before = await predicted();
  const [head, north] = before.trim().split("\n");
  expect(head).toBe("zone,x,noise,predicted,predicted (2),sd");
  expect(north.split(",")[3]).toBe("'=1+1");
  expect(Number(north.split(",")[4])).toBeCloseTo(11, 1);

  await page.reload();
  await lab.settled();
  await expect(lab.alert).toContainText(/the example, not your table.*mine\.csv/);
  await lab.button("Predict new rows…").click();
  await give("saved-model", model.name, model.buffer);
  expect(await predicted()).toBe(before);
  await give("saved-model", "cut.json", model.buffer.subarray(0, 200));
  await expect(page.locator("dialog [role=status]")).toContainText("cut.json: the model is damaged");
  await expect(lab.button("Save the rows with their predictions")).toBeHidden();
});

test("a slip in the target is named, the table before stays, and the new one can be opened anyway", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  await pick(lab, survey(60));
  const kinds = Array.from({ length: 30 }, (_, i) => (i === 4 ? "Setosa" : i % 2 ? "other" : "setosa"));
  await pick(lab, ["u,v,kind", ...kinds.map((kind, i) => `${Math.sin(i)},${i % 7},${kind}`)].join("\n"));
  await expect(lab.alert).toContainText(/line 6, column kind.*Setosa/);
  expect(await lab.readout("rows")).toBe(60);
  await lab.button("Open it anyway, and say how to read it").click();
  await expect(lab.verdict).toContainText("Setosa");
  await page.getByLabel("Role of u").selectOption("target");
  await expect.poll(() => lab.readout("rows")).toBe(30);
});

test("a workbook is read", async ({ lab, page }) => {
  await lab.open("your-data");
  const book = new URL("../../crates/sparse-bayes/tests/plots.xlsx", import.meta.url);
  await lab.pick({ name: "plots.xlsx", buffer: await readFile(book) });
  await expect(page.locator(".table-step")).toContainText("of a workbook");
  expect(await roles(page)).toContain("date");
});

test("a cancel after leaving and returning brings back the earlier table whole", async ({ lab, page }) => {
  await lab.open("your-data");
  await pick(lab, survey(60));
  const shown = async () => [
    await lab.verdict.textContent(),
    await page.locator(".table-step").textContent(),
  ];
  const before = await shown();
  const noisy = Array.from({ length: 6000 }, (_, i) =>
    [Math.sin(i), Math.cos(3 * i), Math.sin(i * i)].join(),
  );
  const buffer = Buffer.from(["p,q,r", ...noisy].join("\n"));
  await page.locator("input[type=file]").setInputFiles({ name: "big.csv", mimeType: "", buffer });
  await expect(page.locator(".table-step")).toContainText("big.csv");
  await page.evaluate(() => location.assign("#/one-weight"));
  await lab.settled();
  await page.goBack();
  await expect(page.locator(".table-step")).toContainText("big.csv");
  await cancel(page);
  await lab.settled();
  expect(await shown()).toEqual(before);
});

test("a long fit says what it holds, and Stop and keep shows and saves that model", async ({ lab, page }) => {
  await lab.open("your-data?model=variational");
  const line = (i) => [Math.sin(i), Math.cos(3 * i), `class ${Math.floor(6 * Math.sin(i))}`].join();
  const buffer = Buffer.from(["p,q,kind", ...Array.from({ length: 400 }, (_, i) => line(i))].join("\n"));
  await page.locator("input[type=file]").setInputFiles({ name: "slow.csv", mimeType: "", buffer });
  await expect(page.locator("#so-far")).toHaveText(
    /^It holds \d+ vectors? so far\. The plain RVM would be quicker\.$/,
    { timeout: 60_000 },
  );
  await expect(page.getByLabel("Role of p")).toHaveValue("number");
  await lab.button("Stop and keep").click();
  await lab.settled();
  await expect(lab.verdict).toContainText(/Stopped early, it keeps \d+ of 320 rows/);
  const download = page.waitForEvent("download");
  await lab.button("Save the model").click();
  const { machines } = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(machines.map(({ stop }) => stop)).toEqual(Array(12).fill("Interrupted"));
});

test("a worker that has made a large file is let go, but only once the file is saved", async ({
  lab,
  page,
}) => {
  await lab.open("your-data?basis=columns");
  const line = (i) => Array.from({ length: 6 }, (_, j) => Math.sin(i * i * (j + 1))).join();
  await pick(lab, Array.from({ length: 90_000 }, (_, i) => line(i)).join("\n"));
  await page.evaluate(() => {
    window.order = [];
    for (const [owner, name] of [
      [HTMLElement.prototype, "click"],
      [Worker.prototype, "terminate"],
    ]) {
      const original = owner[name];
      owner[name] = function (...values) {
        order.push(name);
        return original.apply(this, values);
      };
    }
  });
  const { buffer } = await lab.saved(page.locator("[name=download]"));
  expect(buffer.length).toBeGreaterThan(10_000_000);
  await expect.poll(() => page.evaluate("order"), { timeout: 30_000 }).toEqual(["click", "terminate"]);
  const again = await lab.saved(page.locator("[name=download]"));
  expect(again.buffer.equals(buffer)).toBe(true);
});
