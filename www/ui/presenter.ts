// The projector: a layout drawn for 1280×720 and scaled to the screen, full screen, and blanking.

import { byId, setAttribute } from "./dom.ts";

/** Takes a figure's smallest text to 18 px, and its main curves past 3 px. */
const FIGURE_ZOOM = 1.5;
/** Smaller windows keep the reading layout. */
const ROOMY = matchMedia("(min-width: 900px) and (min-height: 500px)");

const root = document.documentElement;
let isWanted = false;

function scale(): number {
  return Math.min(innerWidth / 1280, innerHeight / 720);
}

export function hasRoomToProject(): boolean {
  return ROOMY.matches;
}

/** Whether the projector's layout is in force. */
export function isProjecting(): boolean {
  return isWanted && hasRoomToProject();
}

function update(): void {
  setAttribute(root, "data-present", isProjecting());
  if (isWanted) root.style.setProperty("--px", `${scale()}px`);
}
addEventListener("resize", update);

export function setPresenting(present: boolean): void {
  if (present === isWanted) return;
  isWanted = present;
  update();
  if (!present) setFullScreen(false);
}

/** CSS pixels for each pixel of a figure's layout. */
export function figureZoom(): number {
  return isProjecting() ? FIGURE_ZOOM * scale() : 1;
}

/** Frames and some phones refuse, and the layout does not depend on it. */
export function setFullScreen(full: boolean): void {
  if (!document.fullscreenEnabled || full === Boolean(document.fullscreenElement)) return;
  (full ? root.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

export function isBlank(): boolean {
  return !byId("blank").hidden;
}

export function setBlank(blank: boolean): void {
  byId("blank").hidden = !blank;
}
