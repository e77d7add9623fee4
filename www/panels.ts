// The canvases: sized to the screen's own pixels, and one at a time on a phone.

import type { Actions } from "./actions.ts";
import { element, type Part, setAttribute, setText } from "./dom.ts";
import type { Panel, PlacedHandle } from "./generated/engine.js";
import { handlesPart } from "./handles.ts";

interface Drawn {
  repaint(): void;
  dispose(): void;
}

interface PanelPart extends Part<Panel>, Drawn {
  /** Draws the canvas but leaves the DOM alone until the next `update`. */
  draw(): void;
}

export function panelsPart(first: Panel[], actions: Actions): Part<Panel[]> & Drawn {
  const parts = first.map((panel) => panelPart(panel, actions));
  const tabs = first.map(({ name }) => element("button", { type: "button" }, name.replaceAll("-", " ")));
  const choose = (chosen: number): void => {
    tabs.forEach((tab, index) => {
      setAttribute(tab, "aria-pressed", String(index === chosen));
      parts[index]?.node.classList.toggle("chosen", index === chosen);
    });
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(index));
  });
  let leader = first.findIndex((panel) => panel.leads);
  choose(leader);

  const switcher = element("div", { class: "tabs", role: "group", "aria-label": "Panel" }, ...tabs);
  return {
    node: element(
      "div",
      {},
      switcher,
      element("div", { class: "panels" }, ...parts.map((part) => part.node)),
    ),
    update(panels: Panel[]): void {
      if (!panels[leader]?.leads) {
        leader = panels.findIndex((panel) => panel.leads);
        choose(leader);
      }
      // Setting a canvas's font recomputes any stale styles, so all drawing precedes all DOM changes.
      for (const part of parts) part.draw();
      for (const [index, panel] of panels.entries()) parts[index]?.update(panel);
    },
    repaint(): void {
      for (const part of parts) part.repaint();
    },
    dispose(): void {
      for (const part of parts) part.dispose();
    },
  };
}

function panelPart({ name, pointable }: Panel, actions: Actions): PanelPart {
  const canvas = element("canvas", { role: "img" });
  actions.attach(name, canvas);
  const caption = element("figcaption");
  const handles = handlesPart(name, canvas, pointable, actions);
  let placed: PlacedHandle[] = [];
  let size: { width: number; height: number } | undefined;

  const resize = ({ width, height }: DOMRectReadOnly, device?: ResizeObserverSize): void => {
    size = { width, height };
    // Emulated screens report device pixels that disagree with their ratio.
    const exact = device && Math.abs(device.inlineSize - width * devicePixelRatio) < 2 ? device : undefined;
    const across = exact?.inlineSize ?? Math.round(width * devicePixelRatio);
    const down = exact?.blockSize ?? Math.round(height * devicePixelRatio);
    // Assigning clears the canvas even if the size is the same.
    if (width > 0 && (canvas.width !== across || canvas.height !== down))
      [canvas.width, canvas.height] = [across, down];
  };
  const draw = (): void => {
    if (!size) resize(canvas.getBoundingClientRect());
    if (size?.width) placed = actions.paint(name, size.width, size.height) ?? placed;
  };
  const repaint = (): void => {
    draw();
    handles.update(placed);
  };

  const observer = new ResizeObserver(([entry]) => {
    if (entry) resize(entry.contentRect, entry.devicePixelContentBoxSize?.[0]);
    repaint();
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
  // Zooming, or moving to another screen, can change the ratio without changing the CSS size.
  const watching = new AbortController();
  const watchRatio = (): void => {
    const changed = (): void => {
      size = undefined;
      repaint();
      watchRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
      signal: watching.signal,
    });
  };
  watchRatio();

  return {
    node: element(
      "figure",
      { "data-figure": name },
      caption,
      element("div", { class: "plot" }, canvas, handles.node),
    ),
    update({ title, description }: Panel): void {
      setText(caption, title);
      setAttribute(canvas, "aria-label", description);
      handles.update(placed);
    },
    draw,
    repaint,
    dispose(): void {
      observer.disconnect();
      watching.abort();
    },
  };
}
