// The one engine that all figures share, with its job queue, its lessons and its theme.

import { colours, SharedData } from "../generated/engine.js";
import { setAttribute } from "../ui/dom.ts";
import { browserStore, tabStore, watchOtherTabs } from "../ui/storage.ts";
import { JobQueue } from "./queue.ts";
import type { Progress } from "./runner.ts";

const OWN_VARIANTS = 1_000_000;
/** How the names of a student's stored work begin. */
const WORK = "work-";

/** Drawn once for each browser, so that a student who returns finds the same numbers. */
function ownVariant(): number {
  const variant = Number(browserStore.recall("variant")) || 1 + Math.floor(Math.random() * OWN_VARIANTS);
  browserStore.remember("variant", String(variant));
  return variant;
}

export interface Listener {
  /** The theme has changed. */
  repaint(): void;
  /** The stored homework may have changed. */
  catchUp(): void;
  /** The engine has stopped for good. */
  stop(): void;
}

export class Engine {
  readonly queue: JobQueue;
  readonly shared = new SharedData(ownVariant(), browserStore, tabStore);
  readonly listeners = new Set<Listener>();
  isDark = false;
  private hasFailed = false;
  /** Work outside the queue that a figure waits for, such as a file being read. */
  private readonly holds = new Set<object>();

  constructor(
    module: WebAssembly.Module,
    showProgress: (progress: Progress) => void,
    private readonly showFailure: (cause: unknown) => void,
  ) {
    this.queue = new JobQueue(module, {
      guarded: (work) => this.guarded(work),
      showProgress,
      changed: () => this.showState(),
    });
    browserStore.guard(WORK);
    watchOtherTabs(WORK, () => this.catchUp());
  }

  /** Brings every figure up to date with the stored homework. */
  catchUp(): void {
    for (const listener of [...this.listeners]) listener.catchUp();
  }

  /** After a trap the engine's memory cannot be trusted, so it is never called again. */
  guarded<Result>(work: () => Result): Result | undefined {
    if (this.hasFailed) return undefined;
    try {
      return work();
    } catch (cause) {
      // An inner call may have reported the first failure already.
      if (this.hasFailed) return undefined;
      this.hasFailed = true;
      for (const listener of this.listeners) listener.stop();
      this.showFailure(cause);
      return undefined;
    }
  }

  setTheme(isDark: boolean): void {
    this.isDark = isDark;
    for (const [role, colour] of this.guarded(() => colours(isDark)) ?? []) {
      document.documentElement.style.setProperty(`--${role}`, colour);
    }
    for (const listener of this.listeners) listener.repaint();
  }

  /** Keeps the page busy on behalf of a figure, or ceases to. */
  hold(owner: object, holds: boolean): void {
    if (holds) this.holds.add(owner);
    else this.holds.delete(owner);
    this.showState();
  }

  private showState(): void {
    const isBusy = this.holds.size > 0 || this.queue.waiting().length > 0;
    if (!this.hasFailed) setAttribute(document.documentElement, "data-state", isBusy ? "busy" : "ready");
  }
}
