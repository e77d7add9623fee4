// Messages about bad input and about failure.

import { element, setAttribute } from "./dom.ts";

const SEARCH_STEP_PX = 12;

let current: HTMLElement | undefined;

/** Replaces the notice; no sentences remove it. It floats, so that nothing moves under the hand. */
export function showNotice(title: string, sentences: (Node | string)[]): void {
  clearNotice();
  if (sentences.length === 0) return;
  const close = element("button", { type: "button", "aria-label": "Dismiss" }, "×");
  close.addEventListener("click", clearNotice);
  const lines = sentences.map((sentence) => element("p", {}, sentence));
  current = element("div", { class: "notice", role: "alert" }, element("strong", {}, title), ...lines, close);
  document.body.append(current);
  keepClear(current);
}

/** Moves a notice to the height at which it hides the fewest controls, as low as may be. */
function keepClear(notice: HTMLElement): void {
  const { left, right, top, height } = notice.getBoundingClientRect();
  const controls = [...document.querySelectorAll("#app :is(a, button, input, select, summary)")]
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.width > 0 && box.right > left && box.left < right);
  const hidden = (at: number): number =>
    controls.filter((box) => box.bottom > at && box.top < at + height).length;
  let best = top;
  for (let at = top; at > 0; at -= SEARCH_STEP_PX) if (hidden(at) < hidden(best)) best = at;
  notice.style.translate = `0 ${best - top}px`;
}

export function showRepairs(repairs: string[]): void {
  showNotice("This link was repaired", repairs);
}

export function showRefusal(reason: string, wayOut?: HTMLElement): void {
  showNotice("Nothing was changed", wayOut ? [`${reason}.`, wayOut] : [`${reason}.`]);
}

export function clearNotice(): void {
  current?.remove();
  current = undefined;
}

export function showFailure(message: string, cause?: unknown): void {
  clearNotice();
  setAttribute(document.documentElement, "data-state", "failed");
  const box = element("div", { class: "failure", role: "alert" }, element("p", {}, message));
  if (cause !== undefined) {
    const restart = element("button", { type: "button" }, "Start again from the overview");
    restart.addEventListener("click", () => {
      // Assigning keeps the failed state one Back away.
      location.hash = "#/";
      location.reload();
    });
    box.append(element("pre", {}, String(cause)), restart);
  }
  document.body.prepend(box);
  scrollTo(0, 0);
}
