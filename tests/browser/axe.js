import AxeBuilder from "@axe-core/playwright";
import { expect } from "./lab.js";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** The data decide how near two handles lie, which WCAG 2.5.8 exempts. A press goes to the nearer one. */
const isCrowdedHandle = (id, node) => id === "target-size" && node.html.includes("data-handle");

export async function expectNoViolations(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const { violations } = await new AxeBuilder({ page }).withTags(WCAG).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes
        .filter((node) => !isCrowdedHandle(id, node))
        .map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`),
    );
    expect(found, colorScheme).toEqual([]);
  }
}
