// Connects the engine to the page: every event becomes an edit, and every edit a redraw.

import type { Actions } from "./actions.ts";
import { Address } from "./address.ts";
import { type ChapterPart, chapterPart } from "./chapter.ts";
import { byId, setAttribute } from "./dom.ts";
import type { Engine, Page, PlacedHandle } from "./generated/engine.js";
import { Jobs } from "./jobs.ts";
import { menuPart } from "./menu.ts";
import { clearNotice, showFailure, showNotice } from "./notices.ts";
import type { Report } from "./runner.ts";
import { watchTheme } from "./theme.ts";

export class App implements Actions {
  private readonly address = new Address((link) => this.open(link));
  private readonly menu = menuPart();
  private shown: { id: string; part: ChapterPart } | undefined;
  private playing: { key: string; stop: () => void } | undefined;
  private failed = false;

  private readonly jobs: Jobs;

  constructor(
    private readonly engine: Engine,
    module: WebAssembly.Module,
  ) {
    this.jobs = new Jobs(module, (report) => this.guarded(() => this.receive(report)));
  }

  start(): void {
    byId("app").hidden = false;
    watchTheme((dark) =>
      this.guarded(() => {
        for (const [role, colour] of this.engine.setTheme(dark)) {
          document.documentElement.style.setProperty(`--${role}`, colour);
        }
        this.shown?.part.repaint();
      }),
    );
    byId("reset").addEventListener("click", () => this.edit("reset", () => void this.engine.reset()));
    byId("cancel").addEventListener("click", () => this.edit("cancel", () => void this.engine.cancel()));
    // The menu's links carry the state. They are brought up to date before use, not on every frame.
    for (const type of ["pointerover", "focusin", "click"]) {
      addEventListener(
        type,
        ({ target }) => target instanceof Element && target.closest("a") && this.updateMenu(),
        {
          capture: true,
        },
      );
    }
    addEventListener("toggle", () => this.guarded(() => this.show()), { capture: true });
    this.open(location.hash);
  }

  set(key: string, text: string): boolean {
    return this.edit(key, () => this.engine.set(key, text));
  }

  slide(key: string, position: number): void {
    this.edit(key, () => this.engine.slide(key, position));
  }

  drag(figure: string, handle: string, x: number, y: number): void {
    this.edit(handle, () => void this.engine.drag(figure, handle, x, y));
  }

  attach(figure: string, canvas: HTMLCanvasElement): void {
    this.engine.attach(figure, canvas);
  }

  paint(figure: string, width: number, height: number): PlacedHandle[] | undefined {
    return this.guarded(() => this.engine.paint(figure, width, height));
  }

  async upload(name: string, file: Blob): Promise<void> {
    const tooLarge = this.guarded(() => this.engine.checkSize(file.size));
    if (tooLarge === undefined && !this.failed) setAttribute(document.documentElement, "data-state", "busy");
    const content = tooLarge ?? (await file.arrayBuffer().catch(() => "the browser could not read it"));
    const accepted = this.edit("file", () => {
      const refusal =
        typeof content === "string" ? content : this.engine.upload(name, new Uint8Array(content));
      return refusal && `${name}: ${refusal}`;
    });
    if (!accepted) this.guarded(() => this.show());
  }

  download(): string | undefined {
    return this.guarded(() => this.engine.download());
  }

  highlight(role: string | undefined): void {
    this.guarded(() => this.engine.highlight(role));
    this.shown?.part.repaint();
  }

  onOtherEdit(key: string, stop: () => void): void {
    this.interrupt(key);
    this.playing = { key, stop };
  }

  private interrupt(source: string): void {
    if (this.playing?.key === source) return;
    this.playing?.stop();
    this.playing = undefined;
  }

  private open(link: string): void {
    this.interrupt("");
    this.guarded(() => {
      showNotice("This link was repaired", this.engine.open(link));
      this.engine.highlight(undefined);
      this.address.replace(this.show(true).link);
      this.updateMenu();
    });
  }

  /** `change` returns the reason if the engine refuses. */
  private edit(source: string, change: () => string | undefined): boolean {
    this.interrupt(source);
    const accepted = this.guarded(() => {
      const refusal = change();
      if (refusal !== undefined) {
        showNotice("Nothing was changed", [`${refusal}.`]);
        return false;
      }
      clearNotice();
      this.address.record(this.show().link, source);
      return true;
    });
    return accepted ?? false;
  }

  private updateMenu(): void {
    const menu = this.guarded(() => this.engine.menu());
    if (!menu) return;
    this.menu.update(menu);
    this.shown?.part.place(menu);
  }

  /** A drag is spared the folded controls, unless they are in view. */
  private show(withFolded = this.shown?.part.isUnfolded() ?? true): Page {
    const page = this.engine.page(withFolded);
    if (this.shown?.id !== page.chapter) {
      const isFirst = this.shown === undefined;
      this.shown?.part.dispose();
      this.shown = { id: page.chapter, part: chapterPart(page, this) };
      byId("chapter").replaceChildren(this.shown.part.node);
      document.title = `${page.question} · Sparsity Lab`;
      if (!isFirst) this.shown.part.arrive();
    }
    this.shown.part.update(page);
    const request = this.engine.request();
    this.jobs.want(request && { name: request[0], input: request[1] });
    if (!this.failed) setAttribute(document.documentElement, "data-state", request ? "busy" : "ready");
    return page;
  }

  private receive(report: Report): void {
    if (report.kind === "failed") throw new Error(report.cause);
    setAttribute(byId("progress"), "value", report.kind === "progress" ? report.share.toFixed(2) : 0);
    if (report.kind === "done") {
      this.engine.finish(report.job.name, report.job.input, report.outcome);
      this.show();
    }
  }

  /** After a trap the engine's memory cannot be trusted, so it is never called again. */
  private guarded<Result>(work: () => Result): Result | undefined {
    if (this.failed) return undefined;
    try {
      return work();
    } catch (cause) {
      // An inner call may have reported the first failure already.
      if (this.failed) return undefined;
      this.failed = true;
      this.jobs.want(undefined);
      this.interrupt("");
      showFailure("The engine stopped unexpectedly, so the figures no longer follow the controls.", cause);
      return undefined;
    }
  }
}
