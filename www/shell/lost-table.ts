// A table lasts only as long as the page. This tab remembers its name, to say so after a reload.

import { showNotice } from "../ui/notices.ts";

const KEY = "sparsity-lab-table";

let lost: string | null = null;
try {
  lost = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
} catch {}

export function noteTable(name: string): void {
  lost = null;
  try {
    sessionStorage.setItem(KEY, name);
  } catch {}
}

/** For the first time that the example is seen in its place. */
export function tellOfLostTable(): void {
  if (lost === null) return;
  showNotice("This is the example, not your table", [
    `A reload does not keep “${lost.slice(0, 80)}”, since it is stored nowhere. Choose it again, and its target and roles come back.`,
  ]);
  lost = null;
}
