import type { Engine } from "../engine/engine.ts";
import type { LiveFigure } from "../figure/live.ts";
import type { Link } from "../generated/engine.js";
import type { Scene } from "./scene.ts";

/** What a scene may use of the page around it. */
export interface Context {
  readonly engine: Engine;
  /** The session that the address opened. */
  readonly page: LiveFigure;
  readonly scene: Scene | undefined;
  /** The lesson that this copy of the page was saved with, and opens on. */
  readonly carried: Link | undefined;
  go(link: string): void;
}
