// The contents' pictures. Each is computed once it is near the window, and never two in one frame.

import type { Engine } from "../engine/engine.ts";
import { type Display, LiveFigure } from "../figure/live.ts";
import type { Card } from "../generated/engine.js";
import { element } from "../ui/dom.ts";
import { afterFrame } from "../ui/frames.ts";

const NEAR = "50% 0px";
/** A picture is laid out at least this wide and then shrunk, which makes its lines and dots fine. */
const LAYOUT_WIDTH = 380;

export interface Thumbnails {
  canvasFor(card: Card): HTMLCanvasElement;
  dispose(): void;
}

export function thumbnails(engine: Engine): Thumbnails {
  const cards = new Map<Element, Card>();
  const figures = new Map<Element, LiveFigure>();
  const waiting: HTMLCanvasElement[] = [];
  const resized = new ResizeObserver((entries) => {
    for (const { target } of entries) figures.get(target)?.repaint();
  });
  const drawNext = (): void => {
    const canvas = waiting.shift();
    const card = canvas && cards.get(canvas);
    if (!card) return;
    figures.set(canvas, thumbnail(engine, card, canvas));
    resized.observe(canvas);
    if (waiting.length > 0) afterFrame(drawNext);
  };
  const approached = new IntersectionObserver(
    (entries) => {
      const wasIdle = waiting.length === 0;
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        approached.unobserve(target);
        waiting.push(target as HTMLCanvasElement);
      }
      if (wasIdle) afterFrame(drawNext);
    },
    { root: document, rootMargin: NEAR },
  );
  return {
    canvasFor(card: Card): HTMLCanvasElement {
      const canvas = element("canvas", { width: 0, height: 0, "aria-hidden": "true" });
      cards.set(canvas, card);
      approached.observe(canvas);
      return canvas;
    },
    dispose(): void {
      approached.disconnect();
      resized.disconnect();
      waiting.length = 0;
      for (const figure of figures.values()) figure.dispose();
    },
  };
}

function thumbnail(engine: Engine, { picture, runs_jobs }: Card, canvas: HTMLCanvasElement): LiveFigure {
  let name: string | undefined;
  const repaint = (): void => {
    const { width, height } = canvas.getBoundingClientRect();
    if (name === undefined || width === 0) return;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    // Assigning clears the canvas even if the size is the same.
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    const scale = Math.max(LAYOUT_WIDTH / width, 1);
    figure.paint(name, scale * width, scale * height);
    canvas.toggleAttribute("data-drawn", true);
  };
  const display: Display = {
    show({ page }): void {
      if (runs_jobs && figure.use((session) => session.request())) return;
      name = page.panels[0]?.name;
      if (name !== undefined) figure.attach(name, canvas);
      repaint();
    },
    repaint,
    isUnfolded: () => false,
    urgency: () => (runs_jobs ? "later" : "never"),
    zoom: () => 1,
    changed: () => {},
  };
  const figure: LiveFigure = new LiveFigure(engine, display, false, engine.shared);
  figure.open((session) => {
    session.paintThumbnails();
    return session.open(picture);
  });
  return figure;
}
