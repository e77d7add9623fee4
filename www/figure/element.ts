// <sparsity-figure link="two-weights?a=0" figures="hypotheses" controls="a,b">: any state of any chapter.

import type { Engine } from "../engine/engine.ts";
import type { ScreenState, Session, SharedData } from "../generated/engine.js";
import { showRepairs } from "../ui/notices.ts";
import { watchTransfers } from "./files.ts";
import { type Change, type Display, LiveFigure } from "./live.ts";
import { type Arrange, figureParts, type Layout, type Parts, plainLayout } from "./parts.ts";
import { watchTyping } from "./typing.ts";

/** A figure this near the window is drawn, so that scrolling never meets an empty one. */
const NEAR = "60% 0px";

/** How the page itself uses a figure. An element in markup needs none of it. */
export interface Host {
  arrange: Arrange;
  /** It is arranged anew when this changes, or when its chapter or its panels do. */
  layoutKey?(state: ScreenState): string;
  /** Opens its first state, in place of the attributes. Returns a sentence for each repair. */
  open?(session: Session): string[];
  /** It fills the page, and so counts as in sight wherever the reader has scrolled. */
  isPage?: boolean;
  /** Where its lesson and its answers are kept, if not with the page's. */
  shared?: SharedData;
  zoom?(): number;
  /** Called with each state, before the layout is. */
  shown?(state: ScreenState): void;
  changed?(change: Change): void;
}

export class SparsityFigure extends HTMLElement {
  static readonly observedAttributes = ["link", "figures", "controls"];
  private static engine: Engine;
  private static watcher: IntersectionObserver;

  host: Host = { arrange: plainLayout };
  private figure: LiveFigure | undefined;
  private built: { key: string; parts: Parts; layout: Layout } | undefined;
  private isSeen = false;
  private isPrepared = false;
  private hasNewAttributes = false;

  static define(engine: Engine): void {
    SparsityFigure.engine = engine;
    SparsityFigure.watcher = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) (target as SparsityFigure).setSeen(isIntersecting);
      },
      // In a frame the margin applies only to a root that is named.
      { root: document, rootMargin: NEAR },
    );
    watchTyping();
    watchTransfers((picker) => picker.closest<SparsityFigure>("sparsity-figure")?.live);
    // Folded controls are brought up to date when they are unfolded.
    addEventListener(
      "toggle",
      ({ target }) => (target as Element).closest<SparsityFigure>("sparsity-figure")?.figure?.show(),
      {
        capture: true,
      },
    );
    customElements.define("sparsity-figure", SparsityFigure);
  }

  /** Its session is opened at first use. */
  get live(): LiveFigure {
    if (this.figure) return this.figure;
    const engine = SparsityFigure.engine;
    const { isPage = false, shared = engine.shared } = this.host;
    this.figure = new LiveFigure(engine, this.display(), isPage, shared);
    this.open();
    return this.figure;
  }

  /** Computes it even out of sight, for the numbers that prose quotes and for printing. */
  prepare(): void {
    if (!this.isConnected) return;
    this.isPrepared = true;
    this.live.askForJob();
  }

  setSeen(isSeen: boolean): void {
    if (isSeen === this.isSeen || !this.isConnected) return;
    this.isSeen = isSeen;
    if (isSeen && this.hasNewAttributes) this.open();
    if (!isSeen && !this.figure) return;
    const { live } = this;
    this.built?.parts.setSeen(isSeen);
    live.askForJob();
  }

  connectedCallback(): void {
    if (this.host.isPage) this.isSeen = true;
    else SparsityFigure.watcher.observe(this);
  }

  disconnectedCallback(): void {
    SparsityFigure.watcher.unobserve(this);
    // One that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.dismantle();
      this.replaceChildren();
      this.figure?.dispose();
      [this.figure, this.isSeen] = [undefined, false];
    });
  }

  attributeChangedCallback(): void {
    this.hasNewAttributes = this.figure !== undefined;
    if (this.isSeen) this.open();
  }

  /** Goes to its first state, unless it has yet to be used. */
  open(): void {
    this.hasNewAttributes = false;
    const byAttributes = (session: Session): string[] => {
      const link = this.getAttribute("link") ?? "";
      const choices = ["figures", "controls"].filter((name) => this.hasAttribute(name));
      const keys = choices.map(
        (name) =>
          `&${name}=${this.getAttribute(name)
            ?.trim()
            .replaceAll(/[\s,]+/g, ",")}`,
      );
      return session.open(`${link}${link.includes("?") ? "" : "?"}${keys.join("")}`);
    };
    const repairs = this.figure?.open(this.host.open ?? byAttributes) ?? [];
    if (repairs.length > 0) showRepairs(repairs);
  }

  private display(): Display {
    return {
      show: (state) => this.show(state),
      repaint: () => this.built?.parts.repaint(),
      isUnfolded: () => this.built?.parts.isUnfolded() ?? true,
      urgency: () => (this.isSeen ? "now" : this.isPrepared ? "later" : "never"),
      zoom: () => this.host.zoom?.() ?? 1,
      changed: (change) => this.host.changed?.(change),
    };
  }

  private show(state: ScreenState): void {
    const { page } = state;
    // A chapter's stage changes its panels in place, under a reader who is scrolling.
    const panels = state.tour ? [] : page.panels.map(({ name }) => name);
    const key = [page.chapter, this.host.layoutKey?.(state), ...panels].join();
    this.host.shown?.(state);
    if (key === this.built?.key) {
      this.built.parts.update(page);
      this.built.layout.update?.(state);
      return;
    }
    const focused = this.querySelector(".control :focus")?.getAttribute("name");
    this.dismantle();
    const parts = figureParts(this.live);
    const layout = this.host.arrange(parts.nodes, state);
    this.built = { key, parts, layout };
    // Filled before it is measured, so that it is laid out once.
    parts.update(page);
    layout.update?.(state);
    this.replaceChildren(layout.node);
    parts.setSeen(this.isSeen);
    // A control that changes the panels must not lose the focus by it.
    if (focused) this.querySelector<HTMLElement>(`[name="${focused}"]`)?.focus({ preventScroll: true });
  }

  private dismantle(): void {
    this.built?.parts.dispose();
    this.built?.layout.dispose?.();
    this.built = undefined;
  }
}
