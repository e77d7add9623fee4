// A figure's panels, with the tabs that choose among them where not all fit.

import type { Panel } from "../generated/engine.js";
import { element, type Part, setAttribute, setText } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";
import { type Drawn, type PanelPart, panelPart } from "./panel.ts";

export function panelsPart(actions: Actions, enlarge: (figure: HTMLElement) => void): Part<Panel[]> & Drawn {
  const switcher = element("div", { class: "tabs", role: "group", "aria-label": "Panel" });
  const holder = element("div", { class: "panels" });
  const node = element("div", { class: "frame" }, switcher, holder);
  let shown: Panel[] = [];
  let [parts, tabs]: [PanelPart[], HTMLElement[]] = [[], []];
  let [latest, leader, isSeen] = [-1, -1, false];

  const choose = (wanted: number): void => {
    const chosen = Math.max(wanted, 0);
    if (chosen === latest) return;
    const named = shown.findIndex((panel, index) => panel.seconds && index !== chosen);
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
  const tabFor = ({ name }: Panel, index: number): HTMLElement => {
    const tab = element("button", { type: "button" });
    tab.addEventListener("click", () => {
      choose(index);
      actions.choosePanel(name);
    });
    return tab;
  };
  /** Returns the parts that are new. Those that stay keep their canvases. */
  const rearrange = (panels: Panel[]): PanelPart[] => {
    const earlier = parts;
    const kept = ({ name }: Panel): PanelPart | undefined =>
      earlier[shown.findIndex((it) => it.name === name)];
    parts = panels.map((panel) => kept(panel) ?? panelPart(panel, actions, enlarge));
    for (const part of earlier.filter((it) => !parts.includes(it))) {
      part.dispose();
      part.node.remove();
    }
    parts.forEach((part, index) => {
      if (holder.children[index] !== part.node)
        holder.insertBefore(part.node, holder.children[index] ?? null);
    });
    tabs = panels.map(tabFor);
    switcher.replaceChildren(...tabs);
    setAttribute(node, "data-panels", parts.length);
    [shown, latest, leader] = [panels, -1, Number.NaN];
    return parts.filter((part) => !earlier.includes(part));
  };

  return {
    node,
    update(panels: Panel[]): void {
      const isSame = panels.length === shown.length && panels.every((it, i) => it.name === shown[i]?.name);
      const added = isSame && node.dataset.panels ? [] : rearrange(panels);
      const leading = panels.findIndex((panel) => panel.leads);
      if (leading !== leader) choose(leading);
      leader = leading;
      // Setting a canvas's font recomputes any stale styles, so all drawing precedes all DOM changes.
      for (const part of parts) part.draw();
      for (const [index, panel] of panels.entries()) {
        parts[index]?.update(panel);
        if (tabs[index]) setText(tabs[index], panel.tab.replaceAll("-", " "));
      }
      if (node.isConnected) for (const part of added) part.setSeen(isSeen);
    },
    repaint(): void {
      for (const part of parts) part.repaint();
    },
    setSeen(seen: boolean): void {
      isSeen = seen;
      for (const part of parts) part.setSeen(seen);
    },
    dispose(): void {
      for (const part of parts) part.dispose();
    },
  };
}
