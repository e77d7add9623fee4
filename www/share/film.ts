// A run of Play as an animated GIF. It is played on a copy of the figure, so the page stays as it is.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { startJob } from "../engine/standalone-job.ts";
import type { LiveFigure } from "../figure/live.ts";
import type { Control, Session } from "../generated/engine.js";
import { element } from "../ui/dom.ts";
import { decoded } from "./images.ts";

const FRAMES_PER_SECOND = 12;
const MOST_FRAMES = 72;
/** The first and the last frame rest so much longer, so that both can be read. */
const REST_MS = 1200;
/** 990 pixels across, which is half of a slide. */
const SCALE = 1.5;
/** The share of the work that is computing the frames; the rest is encoding them. */
const COMPUTING = 0.3;

export interface Shot {
  figure: string;
  /** Of the control that Play moves. */
  key: string;
  /** Whether each frame has its verdict. */
  isCaptioned: boolean;
  showProgress(share: number): void;
  isWanted(): boolean;
}

/** Nothing, if it was given up. */
export async function film(figure: LiveFigure, shot: Shot): Promise<Blob | undefined> {
  const copy = figure.use((session) => session.fork());
  if (!copy) return undefined;
  try {
    const played = await play(figure, copy, shot);
    return played && (await encode(played.frames, played.seconds, shot));
  } finally {
    figure.engine.guarded(() => copy.free());
  }
}

/** Says whether they all ended. */
async function runJobs({ engine, tables }: LiveFigure, session: Session): Promise<boolean> {
  for (;;) {
    const request = engine.guarded(() => session.request());
    if (!request) return true;
    const [name, input, serial] = request;
    const file = (): Uint8Array | Blob => tables.get(serial) ?? session.requestedFile();
    const outcome = await startJob(engine.queue, { name, input, serial }, { file }).outcome;
    if (!outcome) return false;
    engine.guarded(() => session.finish(name, input, outcome));
  }
}

async function play(
  figure: LiveFigure,
  session: Session,
  shot: Shot,
): Promise<{ frames: string[]; seconds: number } | undefined> {
  const { engine } = figure;
  const player = (): Control | undefined =>
    engine
      .guarded(() => session.show(true))
      ?.page.groups.flatMap((group) => group.controls)
      .find(({ key }) => key === shot.key);
  engine.guarded(() => session.choosePanel(shot.figure));
  if (!(await runJobs(figure, session))) return undefined;
  const widget = player()?.widget;
  if (widget?.kind !== "player") return undefined;
  const { thumb, seconds } = widget;
  const count = Math.min(thumb.last + 1, Math.ceil(seconds * FRAMES_PER_SECOND) + 1, MOST_FRAMES);
  const frames: string[] = [];
  for (let frame = 0; frame < count; frame++) {
    engine.guarded(() => session.slide(shot.key, Math.round((thumb.last * frame) / (count - 1 || 1))));
    await new Promise((done) => setTimeout(done));
    if (!shot.isWanted() || !(await runJobs(figure, session))) return undefined;
    const now = player();
    const position = now?.widget.kind === "player" ? `${now.label} = ${now.widget.thumb.shown}` : "";
    frames.push(
      engine.guarded(() =>
        shot.isCaptioned ? session.frame(shot.figure, position) : session.export(shot.figure, "bare", ""),
      ) ?? "",
    );
    shot.showProgress((COMPUTING * frame) / count);
  }
  return { frames, seconds };
}

async function encode(frames: string[], seconds: number, shot: Shot): Promise<Blob | undefined> {
  // A longer verdict makes a taller frame.
  const largest = (side: string): number =>
    Math.ceil(SCALE * Math.max(...frames.map((svg) => Number(svg.match(` ${side}="([\\d.]+)"`)?.[1]))));
  const [width, height] = [largest("width"), largest("height")];
  const context = element("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  const pixelsOf = async (svg = ""): Promise<Uint8ClampedArray> => {
    const image = await decoded(svg);
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, SCALE * image.width, SCALE * image.height);
    return context.getImageData(0, 0, width, height).data;
  };

  // One palette for all frames, so that nothing flickers.
  const samples = [0, frames.length >> 1, frames.length - 1];
  const sampled = new Uint8ClampedArray(4 * width * height * samples.length);
  for (const [place, frame] of samples.entries())
    sampled.set(await pixelsOf(frames[frame]), 4 * width * height * place);
  const palette = quantize(sampled, 256);

  const gif = GIFEncoder();
  for (const [index, svg] of frames.entries()) {
    const indices = applyPalette(await pixelsOf(svg), palette);
    if (!shot.isWanted()) return undefined;
    const delay = (1000 * seconds) / frames.length + (index % (frames.length - 1) ? 0 : REST_MS);
    gif.writeFrame(indices, width, height, index ? { delay } : { palette, delay });
    shot.showProgress(COMPUTING + ((1 - COMPUTING) * index) / frames.length);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
