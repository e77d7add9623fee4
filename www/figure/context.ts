import type { Engine } from "../engine/engine.ts";
import type { Link } from "../generated/engine.js";
import type { LiveFigure } from "./live.ts";

/** What a scene and its parts may use of the page around it. */
export interface Context {
  readonly engine: Engine;
  /** The session that the address opened. */
  readonly page: LiveFigure;
  /** The lesson that this copy of the page was saved with, and opens on. */
  readonly carried: Link | undefined;
  go(link: string): void;
}
