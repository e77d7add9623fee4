// The canvases: sized to the screen's own pixels, one at a time on a phone and two on a projector.

import { element, type Part, setAttribute, setText } from "../dom.ts";
import type { Panel, PlacedHandle } from "../generated/engine.js";
import type { Actions } from "./actions.ts";
import { handlesPart } from "./handles.ts";

interface Drawn {
  repaint(): void;
  setSeen(isSeen: boolean): void;
  dispose(): void;
}

interface PanelPart extends Part<Panel>, Drawn {
  /** Draws the canvas but leaves the DOM alone until the next `update`. */
  draw(): void;
}

export function panelsPart(first: Panel[], actions: Actions): Part<Panel[]> & Drawn {
  const parts = first.map((panel) => panelPart(panel, actions));
  const tabs = first.map(() => element("button", { type: "button" }));
  let latest = -1;
  const choose = (wanted: number): void => {
    const chosen = Math.max(wanted, 0);
    if (chosen === latest) return;
    const named = first.findIndex((panel, index) => panel.seconds && index !== chosen);
    const second = [latest, named, Math.abs(chosen - 1)].find((index) => index >= 0);
    latest = chosen;
    tabs.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", String(index === chosen));
      for (const node of [tab, parts[index]?.node]) {
        node?.classList.toggle("chosen", index === chosen);
        node?.classList.toggle("second", index === second);
      }
    });
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      choose(index);
      actions.choosePanel(first[index]?.name ?? "");
    });
  });
  let leader = first.findIndex((panel) => panel.leads);
  choose(leader);

  const switcher = element("div", { class: "tabs", role: "group", "aria-label": "Panel" }, ...tabs);
  return {
    node: element(
      "div",
      { class: "frame", "data-panels": parts.length },
      switcher,
      element("div", { class: "panels" }, ...parts.map((part) => part.node)),
    ),
    update(panels: Panel[]): void {
      const leading = panels.findIndex((panel) => panel.leads);
      if (leading !== leader) choose(leading);
      leader = leading;
      // Setting a canvas's font recomputes any stale styles, so all drawing precedes all DOM changes.
      for (const part of parts) part.draw();
      for (const [index, panel] of panels.entries()) {
        parts[index]?.update(panel);
        if (tabs[index]) setText(tabs[index], panel.tab.replaceAll("-", " "));
      }
    },
    repaint(): void {
      for (const part of parts) part.repaint();
    },
    setSeen(isSeen: boolean): void {
      for (const part of parts) part.setSeen(isSeen);
    },
    dispose(): void {
      for (const part of parts) part.dispose();
    },
  };
}

function panelPart({ name, pointable }: Panel, actions: Actions): PanelPart {
  const canvas = element("canvas", { role: "img" });
  const caption = element("figcaption");
  let zoom = 1;
  /** Only while it is in sight. */
  let watching: AbortController | undefined;
  const handles = handlesPart(canvas, pointable, (handle, x, y) =>
    actions.drag(name, handle, x / zoom, y / zoom),
  );
  let placed: PlacedHandle[] = [];
  let size: { width: number; height: number } | undefined;

  const resize = ({ width, height }: DOMRectReadOnly, device?: ResizeObserverSize): void => {
    [size, zoom] = [{ width, height }, actions.zoom()];
    // Emulated screens report device pixels that disagree with their ratio.
    const exact = device && Math.abs(device.inlineSize - width * devicePixelRatio) < 2 ? device : undefined;
    const across = exact?.inlineSize ?? Math.round(width * devicePixelRatio);
    const down = exact?.blockSize ?? Math.round(height * devicePixelRatio);
    // Assigning clears the canvas even if the size is the same.
    if (width > 0 && (canvas.width !== across || canvas.height !== down))
      [canvas.width, canvas.height] = [across, down];
  };
  const draw = (): void => {
    const drawn = size?.width ? actions.paint(name, size.width / zoom, size.height / zoom) : undefined;
    placed = drawn?.map((handle) => ({ ...handle, x: zoom * handle.x, y: zoom * handle.y })) ?? placed;
  };
  const repaint = (): void => {
    if (!watching) return;
    if (!size) resize(canvas.getBoundingClientRect());
    draw();
    handles.update(placed);
  };

  const observer = new ResizeObserver(([entry]) => {
    if (entry) resize(entry.contentRect, entry.devicePixelContentBoxSize?.[0]);
    repaint();
  });
  // Zooming, or moving to another screen, can change the ratio without changing the CSS size.
  const watchRatio = (signal: AbortSignal): void => {
    const changed = (): void => {
      size = undefined;
      repaint();
      watchRatio(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
      signal,
    });
  };
  const watch = (): void => {
    watching = new AbortController();
    watchRatio(watching.signal);
    try {
      observer.observe(canvas, { box: "device-pixel-content-box" });
    } catch {
      observer.observe(canvas);
    }
  };
  const release = (): void => {
    observer.disconnect();
    watching?.abort();
    [watching, size, canvas.width] = [undefined, undefined, 0];
  };

  const plot = element("div", { class: "plot" }, canvas, handles.node);
  const node = element("figure", { "data-figure": name }, caption, plot);
  return {
    node,
    update({ title, description, is_stale }: Panel): void {
      setText(caption, title);
      setAttribute(canvas, "aria-label", is_stale ? `For earlier settings: ${description}` : description);
      setAttribute(node, "data-stale", is_stale);
      handles.update(placed);
    },
    draw,
    repaint,
    setSeen(isSeen: boolean): void {
      release();
      // The engine then forgets what it had drawn.
      actions.attach(name, canvas);
      if (isSeen) watch();
      repaint();
    },
    dispose: release,
  };
}
