// Names the curve under the pointer, or under a tap, and gives its value there.

import type { Pointed } from "../generated/engine.js";
import { element, setText } from "../ui/dom.ts";

/** From the point to the words. */
const GAP_PX = 12;

export function curveTip(
  canvas: HTMLElement,
  find: (x: number, y: number) => Pointed | undefined,
): { node: HTMLElement; hide(): void } {
  const [name, value] = [element("b"), element("span")];
  const words = element("div", {}, name, value);
  const node = element("div", { class: "tip", role: "tooltip", hidden: true }, words);
  let isShown = false;
  const hide = (): void => {
    if (isShown) [node.hidden, isShown] = [true, false];
  };
  const show = ({ offsetX, offsetY, buttons }: MouseEvent): void => {
    const found = buttons === 0 ? find(offsetX, offsetY) : undefined;
    if (found) place(found);
    else hide();
  };
  const place = (found: Pointed): void => {
    setText(name, found.name);
    setText(value, found.value);
    [node.className, node.hidden, isShown] = [`tip ${found.role}`, false, true];
    node.style.translate = `${found.x}px ${found.y}px`;
    const { offsetWidth: width, offsetHeight: height } = words;
    const left = Math.max(Math.min(GAP_PX, canvas.offsetWidth - found.x - width), -found.x);
    words.style.translate = `${left}px ${found.y > height + GAP_PX ? -height - GAP_PX : GAP_PX}px`;
  };
  canvas.addEventListener("pointermove", show);
  canvas.addEventListener("click", show);
  canvas.addEventListener("pointerleave", hide);
  canvas.addEventListener("mouseleave", hide);
  return { node, hide };
}
