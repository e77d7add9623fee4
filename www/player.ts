// A play button that moves a slider from left to right. No frame is requested while it rests.

import type { Actions } from "./actions.ts";
import { element, type Part } from "./dom.ts";
import type { Control } from "./generated/engine.js";

/** A longer gap between frames means that the tab was hidden, and is not played through. */
const LONGEST_FRAME_MS = 100;

/** Its `update` takes the length of a whole run in seconds. */
export function playButton({ key, hint }: Control, slider: HTMLInputElement, actions: Actions): Part<number> {
  const node = element("button", { type: "button", class: "play", "data-play": key });
  let seconds = 0;
  let frame = 0;
  /** Only after a pause or a scrub; otherwise a run tells its story from the start. */
  let resumes = false;

  const label = (playing: boolean): void => {
    node.textContent = playing ? "Pause" : hint || "Play";
    node.classList.toggle("playing", playing);
  };
  const pause = (): void => {
    cancelAnimationFrame(frame);
    frame = 0;
    label(false);
  };
  const takeOver = (): void => {
    actions.onOtherEdit(key, () => {
      pause();
      resumes = false;
    });
    resumes = true;
  };
  const play = (): void => {
    const last = Number(slider.max);
    let position = resumes && slider.valueAsNumber < last ? slider.valueAsNumber : 0;
    takeOver();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) position = last;
    let before = performance.now();
    const step = (now: number): void => {
      position += (last * Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS)) / (1000 * seconds);
      before = now;
      if (position < last) frame = requestAnimationFrame(step);
      else pause();
      actions.slide(key, Math.min(Math.floor(position), last));
    };
    label(true);
    step(before);
  };

  node.addEventListener("click", () => (frame ? pause() : play()));
  for (const type of ["pointerdown", "input"]) slider.addEventListener(type, pause);
  slider.addEventListener("input", takeOver);
  label(false);
  return {
    node,
    update(length: number): void {
      seconds = length;
    },
  };
}
