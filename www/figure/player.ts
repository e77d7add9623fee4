// A play button that moves a slider from left to right. No frame is requested while it rests.

import type { Control } from "../generated/engine.js";
import { button, type Part } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";

/** A longer gap between frames means that the tab was hidden, and is not played through. */
const LONGEST_FRAME_MS = 100;

/**
 * Calls `show` on each frame with a share that rises from `from` to 1, at the pace of a whole run
 * in `seconds`. Reduced motion shows only the end. The clock rests while `isHeld`.
 * Returns a function that stops it.
 */
export function animate(
  from: number,
  seconds: number,
  show: (share: number) => void,
  isHeld: () => boolean = () => false,
): () => void {
  let share = matchMedia("(prefers-reduced-motion: reduce)").matches || seconds === 0 ? 1 : from;
  let before = performance.now();
  const step = (now: number): void => {
    const [passed, waits] = [Math.min(Math.max(now - before, 0), LONGEST_FRAME_MS), isHeld()];
    before = now;
    if (!waits && share < 1) share += passed / (1000 * seconds);
    if (waits || share < 1) frame = requestAnimationFrame(step);
    if (!waits) show(Math.min(share, 1));
  };
  let frame = requestAnimationFrame(step);
  if (share < 1) show(share);
  return () => cancelAnimationFrame(frame);
}

/** Its `update` takes the length of a whole run in seconds. */
export function playButton({ key, hint }: Control, slider: HTMLInputElement, actions: Actions): Part<number> {
  const node = button("", () => (stop ? pause() : play()), { class: "play", "data-play": key });
  let seconds = 0;
  let stop: (() => void) | undefined;
  /** Only after a pause or a scrub; otherwise a run tells its story from the start. */
  let resumes = false;

  const label = (playing: boolean): void => {
    node.textContent = playing ? "Pause" : hint || "Play";
    node.classList.toggle("playing", playing);
  };
  const pause = (): void => {
    stop?.();
    stop = undefined;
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
    const from = resumes && slider.valueAsNumber < last ? slider.valueAsNumber / last : 0;
    takeOver();
    label(true);
    const show = (share: number): void => {
      if (share === 1) pause();
      // A fit that ends meanwhile brings its own number of steps.
      actions.slide(key, Math.floor(share * Number(slider.max)));
      if (share === 1) actions.endGesture();
    };
    stop = animate(from, seconds, show, () => actions.isBusy());
  };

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
