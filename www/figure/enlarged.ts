// One panel over the whole screen, with its verdict and its controls. They are the same nodes, lent to a dialog.

import { byId, element } from "../ui/dom.ts";

let giveBack: (() => void) | undefined;

/** Does nothing unless `node` is on loan. */
export function shrink(node: HTMLElement): void {
  if (node.closest(".enlarged")) giveBack?.();
}

/** `nodes` hold the figure among them. Asked again, it puts them back. */
export function toggleEnlarged(figure: HTMLElement, nodes: HTMLElement[]): void {
  if (giveBack) giveBack();
  else enlarge(figure, nodes);
}

function enlarge(figure: HTMLElement, nodes: HTMLElement[]): void {
  const lent = nodes.filter((node) => node.isConnected);
  const [button, scrolled] = [figure.querySelector("button.enlarge"), scrollY];
  // Stand-ins keep the page behind from moving.
  const standIns = lent.map((node) => element("div", { style: `height: ${node.offsetHeight}px` }));
  const dialog = element("dialog", { class: "enlarged", "aria-label": figure.firstChild?.textContent ?? "" });
  const closeOnEscape = ({ key, target }: KeyboardEvent): void => {
    if (key === "Escape" && !(target as Element).matches("[aria-invalid]")) giveBack?.();
  };
  const setFilling = (isFilling: boolean): void => {
    figure.classList.toggle("filling", isFilling);
    byId("app").inert = isFilling;
    button?.setAttribute("aria-label", isFilling ? "Back to the page" : "Fill the screen");
    (button as HTMLElement | null)?.focus({ preventScroll: true });
  };
  const back = (): void => {
    if (giveBack !== back) return;
    giveBack = undefined;
    for (const [index, node] of lent.entries()) standIns[index]?.replaceWith(node);
    dialog.remove();
    removeEventListener("keydown", closeOnEscape, { capture: true });
    setFilling(false);
    if (figure.isConnected) scrollTo(0, scrolled);
  };
  giveBack = back;
  for (const [index, standIn] of standIns.entries()) lent[index]?.replaceWith(standIn);
  dialog.append(...lent);
  dialog.addEventListener("close", back);
  addEventListener("keydown", closeOnEscape, { capture: true });
  document.body.append(dialog);
  // Not modal, so that a notice can still lie over it.
  dialog.show();
  setFilling(true);
}

/** For a key: the panel under the pointer or the focus, or else the first in sight. */
export function enlargeNearest(): void {
  const isInSight = (node: Element): boolean => {
    const { top, bottom, width } = node.getBoundingClientRect();
    return width > 0 && (top + bottom) / 2 > 0 && (top + bottom) / 2 < innerHeight;
  };
  const figure =
    document.querySelector("figure:hover") ??
    document.querySelector("figure:focus-within") ??
    [...document.querySelectorAll("figure.chosen"), ...document.querySelectorAll("figure")].find(isInSight);
  figure?.querySelector<HTMLElement>("button.enlarge")?.click();
}
