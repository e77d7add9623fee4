// What the page does when left alone.

import { isWanted, open } from "./browser.mjs";

if (isWanted("idle")) {
  const page = await open("");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busySeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? 0;
  await page.waitForTimeout(1000);
  const before = await busySeconds();
  await page.waitForTimeout(3000);
  console.log(
    `Idle for 3 s, the main thread worked for ${(1000 * ((await busySeconds()) - before)).toFixed(1)}`,
  );
}
