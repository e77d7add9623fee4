// One canvas, sized to the screen's own pixels, with its caption, its handles and its buttons.

import type { Panel, PlacedHandle } from "../generated/engine.js";
import { element, iconButton, type Part, setAttribute, setText } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";
import { handlesPart } from "./handles.ts";
import { curveTip } from "./tip.ts";
import { zoomPart } from "./zoom.ts";

/** A panel that fills a large screen has larger text too, up to this factor. */
const ENLARGED_ZOOM = 1.35;
const ENLARGED_ZOOM_FROM_PX = 800;
const CORNERS = "M-6-2V-6H-2M2-6H6V-2M6 2V6H2M-2 6H-6V2";

export interface Drawn {
  repaint(): void;
  setSeen(isSeen: boolean): void;
  dispose(): void;
}

export interface PanelPart extends Part<Panel>, Drawn {
  /** Draws the canvas but leaves the DOM alone until the next `update`. */
  draw(): void;
}

export function panelPart(
  { name, pointable, is_zoomed }: Panel,
  actions: Actions,
  enlarge: (figure: HTMLElement) => void,
): PanelPart {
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
    const growth = node.closest(".enlarged") ? Math.min(width / ENLARGED_ZOOM_FROM_PX, ENLARGED_ZOOM) : 1;
    [size, zoom] = [{ width, height }, Math.max(actions.zoom(), growth)];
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
    tip.hide();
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

  const tip = curveTip(canvas, (x, y) => {
    const found = actions.pointedAt(name, x / zoom, y / zoom);
    return found && { ...found, x: zoom * found.x, y: zoom * found.y };
  });
  const zoomer =
    is_zoomed === undefined
      ? undefined
      : zoomPart(canvas, {
          move: ({ x, y, factor, right, down }) =>
            actions.zoomPlane(name, {
              x: x / zoom,
              y: y / zoom,
              factor,
              right: right / zoom,
              down: down / zoom,
            }),
          reset: () => actions.zoomPlane(name, undefined),
        });
  const fill = iconButton("Fill the screen", CORNERS, () => enlarge(node), "enlarge");
  const plot = element("div", { class: "plot" }, canvas, handles.node, tip.node);
  const buttons = element("div", { class: "lens" }, zoomer?.node ?? "", fill);
  const node: HTMLElement = element("figure", { "data-figure": name }, caption, buttons, plot);
  return {
    node,
    update({ title, description, is_stale, is_zoomed }: Panel): void {
      tip.hide();
      zoomer?.update(is_zoomed ?? false);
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
