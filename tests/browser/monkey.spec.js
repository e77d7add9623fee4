import { expect, test } from "./lab.js";
import { monkey } from "./monkey.js";

test("300 random actions cause no error, NaN, stuck job or contradiction", async ({ lab }) => {
  test.slow();
  let made = 0;
  for await (const done of monkey(lab, 300, 1)) made = done;
  expect(made).toBe(300);
});
