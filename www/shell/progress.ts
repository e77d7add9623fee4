// The card that shows while a job runs.

import type { Progress } from "../engine/runner.ts";
import { byId, setAttribute, setText } from "../ui/dom.ts";

export function showProgress({ share, soFar }: Progress): void {
  setAttribute(byId("progress"), "value", share.toFixed(2));
  setText(byId("so-far"), soFar ?? "");
  byId("keep").toggleAttribute("hidden", soFar === undefined);
}
