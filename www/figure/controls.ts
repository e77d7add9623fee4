// Widgets for the controls that the engine declares. They hold no range and no default.

import type { Control, Group, Thumb, Widget } from "../generated/engine.js";
import { button, element, list, type Part, setAttribute, setDisabled, setText } from "../ui/dom.ts";
import type { Actions } from "./actions.ts";
import { downloadPart, filePart, predictPart } from "./files.ts";
import { playButton } from "./player.ts";
import { menuPart, spellingsPart } from "./reading.ts";
import { textBox } from "./text-box.ts";

/** A touch that has moved this far sideways is a drag. */
const SIDEWAYS_PX = 6;

/** Ids must differ between the figures on a page. */
let slidersMade = 0;

type Of<Kind> = Extract<Widget, { kind: Kind }>;

export function groupsPart(actions: Actions): Part<Group[]> {
  return list(
    element("div", { class: "controls" }),
    (group) => group.title,
    ({ title, role, controls: first }) => {
      // One small control sits in the group's heading, to save a row.
      const inHeading = ["button", "choice", "toggle"].flatMap((kind) =>
        first.filter(({ widget }) => widget.kind === kind),
      )[0];
      const controls = list(
        element("div"),
        (control: Control) => control.key,
        (control) => {
          const part = controlPart(control, actions);
          part.node.classList.toggle("heading", control === inHeading);
          return part;
        },
      );
      const node = element("fieldset", { class: role }, element("legend", {}, title), controls.node);
      return { node, update: (group) => controls.update(group.controls) };
    },
  );
}

function controlPart(control: Control, actions: Actions): Part<Control> {
  const builders = {
    slider,
    player,
    toggle,
    choice,
    list: numberList,
    button: action,
    column,
    menu: menuPart,
    spellings: spellingsPart,
    file: filePart,
    download: downloadPart,
    predict: predictPart,
    note: () => ({ node: element("small", {}, element("span", { class: "caption" })), update(): void {} }),
    roles: () => ({ node: element("span", { hidden: true }), update(): void {} }),
  };
  // A key keeps its kind of widget for the life of a chapter.
  const part = builders[control.widget.kind](control, actions) as Part<Widget>;
  part.node.classList.add("control", control.widget.kind);
  const caption = part.node.querySelector(".caption");
  const inputs = [...part.node.querySelectorAll("input, select, button")];
  return {
    node: part.node,
    update({ widget, disabled, label }: Control): void {
      if (caption) setText(caption, label);
      part.update(widget);
      setAttribute(part.node, "data-disabled", disabled);
      for (const input of inputs) setDisabled(input, disabled);
    },
  };
}

function range({ key, label, hint }: Control, actions: Actions): Part<Thumb> & { input: HTMLInputElement } {
  const name = hint ? `${label}, ${hint}` : label;
  const node = element("input", {
    type: "range",
    name: key,
    id: `slider-${key}-${++slidersMade}`,
    min: 0,
    "aria-label": name,
  });
  // Restyling the input itself would cost half a millisecond at each step of a drag.
  const fill = element("i");
  let filled: number | undefined;
  // A finger that lands on the track moves the thumb at once, but may have come to scroll.
  let undecided: { x: number; position: number } | undefined;
  const slide = (): void => {
    if (!undecided) actions.slide(key, node.valueAsNumber);
  };
  const decide = (): void => {
    const moved = undecided && undecided.position !== node.valueAsNumber;
    undecided = undefined;
    if (moved) slide();
  };
  node.addEventListener("input", slide);
  node.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    if (pointerType === "touch") undecided = { x: clientX, position: node.valueAsNumber };
  });
  node.addEventListener("pointermove", ({ clientX }) => {
    if (undecided && Math.abs(clientX - undecided.x) > SIDEWAYS_PX) decide();
  });
  node.addEventListener("pointerup", decide);
  node.addEventListener("pointercancel", () => {
    if (undecided) node.valueAsNumber = undecided.position;
    undecided = undefined;
  });
  return {
    node: element("span", { class: "track" }, fill, node),
    input: node,
    update({ position, last, shown }: Thumb): void {
      setAttribute(node, "max", last);
      if (node.valueAsNumber !== position) node.valueAsNumber = position;
      setAttribute(node, "aria-valuetext", shown);
      if (filled === position / last) return;
      filled = position / last;
      fill.style.transform = `scaleX(${(filled || 0).toFixed(3)})`;
    },
  };
}

function slider(control: Control, actions: Actions): Part<Of<"slider">> {
  const [thumb, box] = [range(control, actions), textBox(control, actions)];
  const label = element(
    "label",
    { for: thumb.input.id },
    element("b", { translate: "no" }, control.label),
    element("small", {}, control.hint),
  );
  const track = thumb.node;
  track.classList.toggle("zero-stop", (control.widget as Of<"slider">).zero_stop);
  track.classList.toggle("infinite-stop", (control.widget as Of<"slider">).infinite_stop);
  return {
    node: element("div", {}, label, track, box.node),
    update(widget: Of<"slider">): void {
      thumb.update(widget.thumb);
      box.update(widget.text);
    },
  };
}

function player(control: Control, actions: Actions): Part<Of<"player">> {
  const thumb = range(control, actions);
  const play = playButton(control, thumb.input, actions);
  const value = element("span", { class: "value", translate: "no" });
  const stepper = (by: number, name: string, sign: string): HTMLElement => {
    const step = (): void => {
      thumb.input.stepUp(by);
      thumb.input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return button(sign, step, { class: "stepper", "aria-label": name });
  };
  const ending = (control.widget as Of<"player">).stepped
    ? [stepper(-1, "Step back", "‹"), value, stepper(1, "Step forward", "›")]
    : [value];
  return {
    node: element("div", {}, play.node, thumb.node, ...ending),
    update(widget: Of<"player">): void {
      thumb.update(widget.thumb);
      play.update(widget.seconds);
      setText(value, widget.thumb.shown);
    },
  };
}

function toggle({ key, label, morphs }: Control, actions: Actions): Part<Of<"toggle">> {
  const box = element("input", { type: "checkbox", name: key });
  box.addEventListener("change", () => actions[morphs ? "morph" : "set"](key, box.checked ? "1" : "0"));
  return {
    node: element("label", {}, box, label),
    update({ on }: Of<"toggle">): void {
      box.checked = on;
    },
  };
}

function choice({ key, label, widget }: Control, actions: Actions): Part<Of<"choice">> {
  const options = (widget as Of<"choice">).options.map(({ id, label }) =>
    element("option", { value: id }, label),
  );
  const select = element("select", { name: key, "aria-label": label ? false : key }, ...options);
  select.addEventListener("change", () => actions.set(key, select.value));
  return {
    node: element("label", {}, element("span", { class: "caption" }, label), select),
    update({ chosen }: Of<"choice">): void {
      if (select.value !== chosen) select.value = chosen;
    },
  };
}

function column({ key, label }: Control, actions: Actions): Part<Of<"column">> {
  const select = element("select", { name: key });
  select.addEventListener("change", () => actions.set(key, String(select.selectedIndex + 1)));
  let shown = "";
  return {
    node: element("label", { class: "choice" }, element("span", {}, label), select),
    update({ names, chosen }: Of<"column">): void {
      if (shown !== names.join("\n"))
        select.replaceChildren(...names.map((name) => element("option", {}, name)));
      shown = names.join("\n");
      select.selectedIndex = chosen;
    },
  };
}

function numberList(control: Control, actions: Actions): Part<Of<"list">> {
  const box = textBox(control, actions);
  return {
    node: element("label", {}, element("span", {}, control.label), box.node),
    update: ({ text }) => box.update(text),
  };
}

function action({ key, label }: Control, actions: Actions): Part<Of<"button">> {
  const node = button(label, () => actions.set(key, "1"), { name: key });
  return { node: element("div", {}, node), update(): void {} };
}
