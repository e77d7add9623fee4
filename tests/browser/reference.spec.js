// A sample of the reference cases, through links and readouts of the built page.

import { readFileSync } from "node:fs";
import { expect, test } from "./lab.js";

function sample(file, stride) {
  const cases = JSON.parse(readFileSync(new URL(`../reference/${file}`, import.meta.url)));
  return cases.filter((_, index) => index % stride === 0);
}

async function expectReadouts(lab, want, tolerances) {
  await expect(lab.alert).toHaveCount(0);
  for (const [name, tolerance] of Object.entries(tolerances)) {
    const got = [await lab.readout(name)].flat();
    [want[name]].flat().forEach((value, index) => {
      const where = `${name} in ${JSON.stringify(want)}`;
      if (typeof value === "number")
        expect(Math.abs(got[index] - value), where).toBeLessThanOrEqual(tolerance(value));
      else expect(got[index], where).toBe(value);
    });
  }
}

const log = (value) => 1e-9 * Math.max(1, Math.abs(value));

test("dual.json", async ({ lab }) => {
  for (const want of sample("dual.json", 7)) {
    await lab.open(`dual-form?a=${want.a}&b=${want.b}&w=${want.w}&gamma=${want.gamma}`);
    await expectReadouts(lab, want, {
      log_prior: log,
      log_bound: log,
      tight_gamma: log,
      log_bound_mass: log,
    });
  }
});

test("two_weights.json", async ({ lab }) => {
  for (const want of sample("two_weights.json", 3)) {
    const { a, b, phi, t, noise_variance, gamma } = want;
    await lab.open(
      `two-weights?a=${a}&b=${b}&phi=${phi}&t=${t}&noise_variance=${noise_variance}&gamma1=${gamma[0]}&gamma2=${gamma[1]}`,
    );
    await expectReadouts(lab, want, {
      log_evidence: log,
      best_log_evidence: log,
      posterior_mean: () => 1e-9 * Math.max(...want.posterior_mean.map(Math.abs)),
      best_gamma: (value) => 1e-6 * value,
    });
    await lab.open(`evidence?a=${a}&b=${b}&phi=${phi}&t=${t}&noise_variance=${noise_variance}`);
    await expectReadouts(lab, want, { log_true_evidence: log });
  }
});
