// Small DOM helpers. Text only ever enters the page as text nodes.

type Attributes = Record<string, string | number | boolean>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
  node.append(...children);
  return node;
}

export function button(label: string, act: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", () => node.hasAttribute("aria-disabled") || act());
  return node;
}

/** `path` is stroked in a box 16 units wide, around the origin. */
export function iconButton(label: string, path: string, act: () => unknown, name = ""): HTMLButtonElement {
  const [icon, stroke] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  ) as [SVGElement, SVGElement];
  icon.setAttribute("viewBox", "-8 -8 16 16");
  stroke.setAttribute("d", path);
  icon.append(stroke);
  const node = button("", act, { class: `icon ${name}`, "aria-label": label, title: label });
  node.append(icon);
  return node;
}

export function byId(id: string): HTMLElement {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}`);
  return node;
}

// These two write only what changed, since every write costs style or layout work during a drag.

export function setText(node: Node, text: string): void {
  if (!isNew(node, "text", text)) return;
  if (node.firstChild instanceof Text) node.firstChild.data = text;
  else node.textContent = text;
}

/** `true` and `false` add and remove a boolean attribute. */
export function setAttribute(node: Element, name: string, value: string | number | boolean): void {
  if (!isNew(node, name, value)) return;
  if (typeof value === "boolean") node.toggleAttribute(name, value);
  else node.setAttribute(name, String(value));
}

/** A button that is truly disabled would drop the focus, which it has just after being pressed. */
export function setDisabled(node: Element, disabled: boolean): void {
  if (node instanceof HTMLButtonElement) setAttribute(node, "aria-disabled", disabled && "true");
  else setAttribute(node, "disabled", disabled);
}

/** What was last written to each node: asking the DOM costs nearly as much as writing to it. */
const written = new WeakMap<Node, Record<string, unknown>>();

function isNew(node: Node, name: string, value: unknown): boolean {
  const last = written.get(node) ?? {};
  if (last[name] === value) return false;
  last[name] = value;
  written.set(node, last);
  return true;
}

/** Calls `build` only with data that differ from the last, so that what it built keeps the focus. */
export function whenChanged<Data>(build: (data: Data) => void): (data: Data) => void {
  let shown: string | undefined;
  return (data) => {
    const text = JSON.stringify([data]);
    if (text !== shown) build(data);
    shown = text;
  };
}

/** A piece of the page, and how to bring it up to date. */
export interface Part<Data> {
  node: HTMLElement;
  update(data: Data): void;
}

/** Keeps one part in `parent` for each item, building anew only when the items' keys change. */
export function list<Item>(
  parent: HTMLElement,
  keyOf: (item: Item) => string,
  create: (item: Item) => Part<Item>,
): Part<Item[]> {
  let parts = new Map<string, Part<Item>>();
  let shownKeys: string[] = [];
  return {
    node: parent,
    update(items: Item[]): void {
      const keys = items.map(keyOf);
      if (keys.length !== shownKeys.length || keys.some((key, index) => key !== shownKeys[index])) {
        shownKeys = keys;
        parts = new Map(items.map((item) => [keyOf(item), parts.get(keyOf(item)) ?? create(item)]));
        const nodes = [...parts.values()].map((part) => part.node);
        // Nodes that stay are not moved, so that they keep the focus and any drag.
        for (const child of [...parent.children]) if (!nodes.includes(child as HTMLElement)) child.remove();
        nodes.forEach((node, index) => {
          if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
        });
      }
      for (const item of items) parts.get(keyOf(item))?.update(item);
    },
  };
}
