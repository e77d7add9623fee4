// Zooming and panning a weight plane: by buttons and keys, a mouse, a trackpad or two fingers.

import { element, iconButton, type Part, setAttribute } from "../ui/dom.ts";
import type { Zoom } from "./actions.ts";
import { ARROWS } from "./handles.ts";

const BUTTON_FACTOR = 2;
const KEY_STEP_PX = 40;
const WHEEL_PX_PER_DOUBLING = 200;
/** A press that moves less than this is a click, and pans nothing. */
const CLICK_PX = 5;

interface Plane {
  move(zoom: Zoom): void;
  reset(): void;
}

type Place = { x: number; y: number };

/** Its `update` takes whether the plane is zoomed. */
export function zoomPart(canvas: HTMLElement, plane: Plane): Part<boolean> {
  let isZoomed = false;
  const aboutMiddle = (factor: number, right = 0, down = 0): void =>
    plane.move({ x: canvas.offsetWidth / 2, y: canvas.offsetHeight / 2, factor, right, down });
  const closer = iconButton("Zoom in; the arrow keys then pan", "M-5 0H5M0-5V5", () =>
    aboutMiddle(BUTTON_FACTOR),
  );
  const showAll = (): void => {
    closer.focus();
    plane.reset();
  };
  const node = element(
    "span",
    { class: "zoom" },
    iconButton("Show the whole plane", "M-5-5V-1H-1M-5-1A5.2 5.2 0 1 1-4 3.5", showAll, "whole-plane"),
    iconButton("Zoom out", "M-5 0H5", () => aboutMiddle(1 / BUTTON_FACTOR)),
    closer,
  );
  node.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    aboutMiddle(1, -arrow[0] * KEY_STEP_PX, -arrow[1] * KEY_STEP_PX);
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      // A trackpad's pinch comes with Ctrl. A plain wheel scrolls the page, while there is one to see.
      if (!event.ctrlKey && !canvas.closest(".enlarged")) return;
      event.preventDefault();
      const factor = 2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING);
      plane.move({ x: event.offsetX, y: event.offsetY, factor, right: 0, down: 0 });
    },
    { passive: false },
  );

  const pointers = new Map<number, Place>();
  let isPanning = false;
  canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY, button }) => {
    if (button !== 0) return;
    pointers.set(pointerId, { x: offsetX, y: offsetY });
    canvas.setPointerCapture(pointerId);
  });
  canvas.addEventListener("pointermove", ({ pointerId, pointerType, offsetX: x, offsetY: y }) => {
    const from = pointers.get(pointerId);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    // One finger scrolls the page, until the reader has zoomed.
    if (!from || (pointerType === "touch" && !other && !isZoomed)) return;
    isPanning ||= Math.hypot(x - from.x, y - from.y) >= CLICK_PX;
    if (!isPanning) return;
    pointers.set(pointerId, { x, y });
    const apart = (one: Place): number => (other ? Math.hypot(one.x - other.x, one.y - other.y) || 1 : 1);
    const anchor = other ? { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 } : from;
    const [right, down] = [(x - from.x) / pointers.size, (y - from.y) / pointers.size];
    plane.move({ ...anchor, factor: apart({ x, y }) / apart(from), right, down });
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    pointers.delete(pointerId);
    isPanning = false;
  });

  return {
    node,
    update(zoomed: boolean): void {
      isZoomed = zoomed;
      setAttribute(node, "data-zoomed", zoomed);
      setAttribute(canvas, "data-plane", zoomed ? "zoomed" : "whole");
    },
  };
}
