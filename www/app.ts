// Connects the engine to the page: every event becomes an edit, and every edit a redraw.

import type { Actions } from "./actions.ts";
import { Address } from "./address.ts";
import { closeDialogs } from "./dialog.ts";
import { byId, setAttribute, setDisabled } from "./dom.ts";
import type { Engine, Menu, PlacedHandle, Showing } from "./generated/engine.js";
import { Jobs } from "./jobs.ts";
import { menuPart } from "./menu.ts";
import { clearNotice, showFailure, showNotice, showRefusal } from "./notices.ts";
import { setPresenting } from "./presenter.ts";
import type { Report } from "./runner.ts";
import { type Scene, sceneKey } from "./scene.ts";
import { watchTheme } from "./theme.ts";
import { Undo } from "./undo.ts";

const REPAIRED = "This link was repaired";

export class App implements Actions {
  private readonly history = new Undo();
  showing: Showing | undefined;
  scene: Scene | undefined;
  private sceneKey: string | undefined;
  private readonly address = new Address((link) => this.open(link, "address"));
  private readonly menu = menuPart();
  private readonly jobs: Jobs;
  private playing: { key: string; stop: () => void } | undefined;
  private failed = false;
  private accepted = 0;
  private whenReady: (() => void)[] = [];
  private latestFile: Blob | undefined;

  constructor(
    private readonly engine: Engine,
    module: WebAssembly.Module,
    private readonly createScene: (showing: Showing) => Scene,
  ) {
    this.jobs = new Jobs(
      module,
      () => engine.requestedFile(),
      (report) => this.guarded(() => this.receive(report)),
    );
  }

  start(): void {
    watchTheme((dark) =>
      this.guarded(() => {
        for (const [role, colour] of this.engine.setTheme(dark)) {
          document.documentElement.style.setProperty(`--${role}`, colour);
        }
        this.scene?.repaint?.();
      }),
    );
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
    this.open(location.hash, "address");
  }

  set(key: string, text: string): boolean {
    return this.edit(key, (engine) => engine.set(key, text));
  }

  slide(key: string, position: number): void {
    this.edit(key, (engine) => engine.slide(key, position));
  }

  drag(figure: string, handle: string, x: number, y: number): void {
    // The click that picks a point up belongs to the drag that follows.
    this.edit(handle === "click" ? "pointed" : handle, (engine) => void engine.drag(figure, handle, x, y));
  }

  choosePanel(figure: string): void {
    this.guarded((engine) => {
      engine.choosePanel(figure);
      this.amend(this.show().page.link);
    });
  }

  isBusy(): boolean {
    return document.documentElement.dataset.state === "busy";
  }

  /** Resolves once the figures are those of the present state. */
  ready(): Promise<void> {
    return this.isBusy() ? new Promise((done) => this.whenReady.push(done)) : Promise.resolve();
  }

  edits(): number {
    return this.accepted;
  }

  endGesture(): void {
    this.address.flush();
  }

  attach(figure: string, canvas: HTMLCanvasElement): void {
    this.engine.attach(figure, canvas);
  }

  paint(figure: string, width: number, height: number): PlacedHandle[] | undefined {
    return this.guarded((engine) => engine.paint(figure, width, height));
  }

  async upload(name: string, file: Blob): Promise<void> {
    this.latestFile = file;
    const tooLarge = this.guarded((engine) => engine.checkSize(file.size));
    if (tooLarge === undefined && !this.failed) setAttribute(document.documentElement, "data-state", "busy");
    const content = tooLarge ?? (await file.arrayBuffer().catch(() => "the browser could not read it"));
    // A small file that was picked later may have overtaken this one.
    if (file !== this.latestFile) return;
    this.latestFile = undefined;
    this.edit("file", (engine) =>
      typeof content === "string" ? `${name}: ${content}` : void engine.upload(name, new Uint8Array(content)),
    );
  }

  download(): string | undefined {
    return this.guarded((engine) => engine.download());
  }

  highlight(role: string | undefined): void {
    this.guarded((engine) => engine.highlight(role));
    this.scene?.repaint?.();
  }

  onOtherEdit(key: string, stop: () => void): void {
    this.interrupt(key);
    this.playing = { key, stop };
  }

  /** Opens a link at once, as a new entry in the history. */
  go(link: string): void {
    this.open(link, "go");
  }

  /** Presenter mode is left as it is. */
  undo(redoes: boolean): void {
    const link = redoes ? this.history.forward() : this.history.back();
    if (link !== undefined) this.open(link, "undo");
  }

  setPresenting(present: boolean): void {
    this.guarded((engine) => {
      engine.setPresenting(present);
      this.amend(this.show().page.link);
      this.updateMenu();
    });
  }

  /** `change` returns the reason if the engine refuses. `source` names the gesture. */
  edit(source: string, change: (engine: Engine) => string | undefined): boolean {
    this.interrupt(source);
    const accepted = this.guarded((engine) => {
      const refusal = change(engine);
      if (refusal !== undefined) {
        // A refused answer withdraws the one before it.
        this.amend(this.show().page.link);
        showRefusal(refusal);
        return false;
      }
      this.accepted++;
      clearNotice();
      const { link } = this.show().page;
      this.history.record(link, this.address.record(link, source));
      this.showHistory();
      return true;
    });
    return accepted ?? false;
  }

  updateMenu(): Menu | undefined {
    const menu = this.guarded((engine) => engine.menu());
    if (!menu) return undefined;
    this.menu.update(menu, this.showing?.card ?? undefined);
    this.scene?.place?.(menu);
    return menu;
  }

  /** After a trap the engine's memory cannot be trusted, so it is never called again. */
  guarded<Result>(work: (engine: Engine) => Result): Result | undefined {
    if (this.failed) return undefined;
    try {
      return work(this.engine);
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

  /** For a change of the link that is no step to undo. */
  private amend(link: string): void {
    this.address.replace(link, false);
    this.history.amend(link);
  }

  private showHistory(): void {
    setDisabled(byId("undo"), !this.history.can(false));
    setDisabled(byId("redo"), !this.history.can(true));
  }

  private interrupt(source: string): void {
    if (this.playing?.key === source) return;
    this.playing?.stop();
    this.playing = undefined;
  }

  private open(link: string, cause: "address" | "go" | "undo"): void {
    this.interrupt("");
    closeDialogs();
    this.guarded((engine) => {
      const repairs = cause === "undo" ? engine.restore(link) : engine.open(link);
      if (cause === "undo") engine.setPresenting(this.showing?.framing.present ?? false);
      engine.highlight(undefined);
      const opened = this.show(true).page.link;
      this.address.replace(opened, cause !== "address");
      if (cause === "undo") this.history.replace(opened);
      else this.history.record(opened, true);
      this.showHistory();
      showNotice(REPAIRED, repairs);
      this.updateMenu();
    });
  }

  /** A drag is spared the folded controls, unless they are in view. */
  private show(withFolded = this.scene?.isUnfolded?.() ?? true): Showing {
    const showing = this.engine.show(withFolded);
    const { framing, card, is_pinned } = showing;
    this.showing = showing;
    setPresenting(framing.present);
    this.address.keepsOneEntry = framing.embed;
    setAttribute(document.documentElement, "data-embed", framing.embed);
    setAttribute(byId("present"), "aria-pressed", String(framing.present));
    setAttribute(byId("pin"), "aria-pressed", String(is_pinned));
    setAttribute(byId("reset"), "data-moved", card?.has_moved ?? false);

    const key = sceneKey(showing);
    if (key === this.sceneKey) this.scene?.update(showing);
    else this.enter(showing);
    this.sceneKey = key;
    const request = this.engine.request();
    this.jobs.want(request && { name: request[0], input: request[1], serial: request[2] });
    if (!this.failed) setAttribute(document.documentElement, "data-state", request ? "busy" : "ready");
    if (!request) for (const done of this.whenReady.splice(0)) done();
    return showing;
  }

  /** Starts the reader at the top, as a newly loaded page would. */
  private enter(showing: Showing): void {
    const left = this.scene;
    left?.dispose?.();
    const scene = this.createScene(showing);
    this.scene = scene;
    // Filled before it is measured, so that it is laid out once.
    scene.update(showing);
    byId("chapter").replaceChildren(scene.node);
    scene.repaint?.();
    document.title = `${scene.title} · Sparsity Lab`;
    if (!left) return;
    if (!showing.framing.embed) scrollTo(0, 0);
    scene.heading.focus({ preventScroll: true });
  }

  private receive(report: Report): void {
    if (report.kind === "failed") throw new Error(report.cause);
    setAttribute(byId("progress"), "value", report.kind === "progress" ? report.share.toFixed(2) : 0);
    if (report.kind !== "done") return;
    const before = this.showing?.page.link;
    const { refusal, repairs } = this.engine.finish(report.job.name, report.job.input, report.outcome);
    const { link } = this.show().page;
    if (refusal !== undefined) showRefusal(refusal);
    else if (repairs.length > 0) showNotice(REPAIRED, repairs);
    if (link === before) return;
    this.amend(link);
    // A new table has dropped the old one's keys, and Undo must not apply them to it.
    if (report.job.serial !== undefined) this.history.restart(link);
    this.showHistory();
  }
}
