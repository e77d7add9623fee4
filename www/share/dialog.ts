// Sharing the present state: a link, its QR code, an embed snippet and the figures as files.

import type { Page } from "../generated/engine.js";
import { showDialog } from "../ui/dialog.ts";
import { button, element } from "../ui/dom.ts";
import { copyable } from "../ui/save.ts";
import { addressForm, ownAddress, publicAddress } from "./address.ts";
import { figuresSection } from "./figures.ts";
import type { Shot } from "./film.ts";
import { qrCode } from "./qr.ts";

export interface Exporter {
  /** With every panel and control. */
  page: Page;
  /** With those that are on the stage, which a frame starts from. */
  staged: Page;
  /** The state without this window's mode. */
  link: string;
  /** What to know before handing it out, in sentences. */
  caveats: string[];
  /** For a caption. It never holds a whole lesson, and is empty where it would tell an answer. */
  citedLink: string;
  settings: string;
  isBeat: boolean;
  /** Resolves once no figure is waiting for a job. */
  ready(): Promise<void>;
  embedding(controls: string[], figures: string[]): string;
  figure(name: string, format: "svg" | "bare" | "csv"): string;
  film(shot: Shot): Promise<Blob | undefined>;
}

/** In pixels: room for the question and the figures, for a beat's prediction, for a table, for the wall strip and for each row of controls. */
const EMBED = { least: 620, figures: 470, prediction: 540, sheet: 220, strip: 160, row: 38 };

/** `lesson` has the buttons for the lesson as a whole, if one is open. */
export function showShareDialog(source: Exporter, lesson: HTMLElement[]): void {
  const { page, staged } = source;
  const keys = staged.groups.flatMap(({ controls, folded }) =>
    folded ? [] : controls.map(({ key }) => key),
  );
  const [link, snippet] = [copyable("Link", 3), copyable("Snippet", 4)];
  const qr = element("div", { class: "qr" });
  const figures = choices(
    "Figures",
    page.panels.map(({ name, title }) => [name, title, staged.panels.some((it) => it.name === name)]),
  );
  const controls = choices(
    "Controls",
    page.groups.flatMap(({ controls }) =>
      controls.map(({ key, label, hint }): Tick => [key, `${label} ${hint}`.trim(), keys.includes(key)]),
    ),
  );

  const update = (): void => {
    const base = publicAddress();
    link.box.value = (base ?? ownAddress()) + source.link;
    qr.replaceChildren(
      base ? qrCode(link.box.value) : element("p", {}, "A QR code needs the public address."),
    );
    snippet.box.value = element("iframe", {
      title: `Sparsity Lab: ${page.question}`,
      sandbox: "allow-scripts",
      width: "100%",
      height: embedHeight(source, controls.chosen()),
      style: "border: 0",
    }).outerHTML.replace(
      "<iframe",
      () =>
        `<iframe src="${escaped((base ?? "index.html") + source.embedding(controls.chosen(), figures.chosen()))}"`,
    );
  };
  const embed = element(
    "details",
    {},
    element("summary", {}, "Embed in a course page"),
    figures.node,
    controls.node,
    snippet.node,
  );
  embed.addEventListener("change", update);
  update();

  const takesTable = page.groups.some((group) => group.controls.some(({ widget }) => widget.kind === "file"));
  const caveats = [
    ...(takesTable ? ["The link holds your settings, but never your table."] : []),
    ...source.caveats,
  ];
  const caveat = caveats.length > 0 ? element("p", {}, caveats.join(" ")) : "";
  const handout = button("Print a handout", () => {
    dialog.close();
    print();
  });
  const dialog = showDialog(
    "share",
    "Share this state",
    element("section", { class: "link" }, qr, element("div", {}, link.node, caveat, addressForm(update))),
    figuresSection(source),
    embed,
    element("div", { class: "ways", hidden: self !== top }, handout, ...lesson),
  );
}

/** A frame cannot ask its host for more room, so this allows for a narrow column. */
function embedHeight({ page, isBeat }: Exporter, keys: string[]): number {
  const groups = page.groups.map(({ controls }) => controls.filter(({ key }) => keys.includes(key)).length);
  const rows = groups.reduce((sum, count) => sum + (count && count + 1), 0);
  const rest = isBeat ? EMBED.prediction : (EMBED.row * rows) / 2;
  const strip = page.panels.some(({ name }) => name === "wall") ? EMBED.strip : 0;
  return Math.max(
    EMBED.least,
    Math.ceil(EMBED.figures + strip + rest + (page.sheet || page.analysis ? EMBED.sheet : 0)),
  );
}

function escaped(attribute: string): string {
  return attribute.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
}

type Tick = [value: string, label: string, checked: boolean];

function choices(title: string, ticks: Tick[]): { node: HTMLElement; chosen(): string[] } {
  const boxes = ticks.map(([value, , checked]) => element("input", { type: "checkbox", value, checked }));
  const labels = boxes.map((box, index) => element("label", {}, box, ticks[index]?.[1] ?? ""));
  return {
    node: element("fieldset", {}, element("legend", {}, title), ...labels),
    chosen: () => boxes.filter((box) => box.checked).map((box) => box.value),
  };
}
