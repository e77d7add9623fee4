// The keys of a lecture. Letters act only in a lecture or on a projector, and never in a text box.

import { enlargeNearest } from "../figure/enlarged.ts";
import { openNotes } from "../lesson/notes.ts";
import type { Commands } from "../scenes/scene.ts";
import { closeDialogs, showDialog } from "../ui/dialog.ts";
import { byId, element } from "../ui/dom.ts";
import { isBlank, setBlank, setFullScreen } from "../ui/presenter.ts";

type Shortcut = [keys: string[], shown: string, meaning: string, act: (key: string) => void];

const WITH_OWN_ARROWS = "input, select, textarea, figure, dialog";

export function watchKeys(commands: Commands): void {
  const help = (): void => {
    const rows = shortcuts.flatMap(([, shown, meaning]) => [
      element("dt", {}, element("kbd", {}, shown)),
      element("dd", {}, meaning),
    ]);
    const note =
      "These work in a lecture and in presenter mode. Everywhere, Tab reaches every slider and handle, the arrows move it, and Ctrl+Z undoes.";
    showDialog("keys", "Keys", element("dl", {}, ...rows), element("p", {}, note));
  };
  const shortcuts: Shortcut[] = [
    [
      ["PageDown", "ArrowRight"],
      "Page Down or →",
      "The next line, the reveal, then the next beat or chapter",
      () => commands.forward(),
    ],
    [["PageUp", "ArrowLeft"], "Page Up or ←", "Back a step", () => commands.back()],
    [[..."123456789"], "1 to 9", "Choose an answer", (key) => commands.choose(key)],
    [["r"], "R", "Return to the beat, or reset", () => commands.reset()],
    [[".", "b"], ". or B", "Blank the screen", () => setBlank(true)],
    [["k"], "K", "Pin the curves for comparison, or unpin", () => commands.togglePin()],
    [["u"], "U", "Undo; with Shift, redo", (key) => commands.undo(key === "U")],
    [["n"], "N", "The speaker’s notes, in a second window", openNotes],
    [["q"], "Q", "QR code, link and exports", () => commands.share()],
    [["p"], "P", "Presenter mode on or off", () => commands.togglePresenting()],
    [["f"], "F", "Full screen", () => setFullScreen(!document.fullscreenElement)],
    [["e"], "E", "Enlarge a panel to fill the screen, on any page", enlargeNearest],
    [["/"], "/", "Search, on any page", () => commands.search()],
    [["?"], "?", "This list", help],
  ];
  byId("help").addEventListener("click", help);
  byId("blank").addEventListener("click", () => setBlank(false));

  const actionFor = ({
    key,
    target,
    ctrlKey,
    metaKey,
    altKey,
    shiftKey,
  }: KeyboardEvent): (() => void) | undefined => {
    const isTyping =
      target instanceof Element && target.matches("textarea, [type=search], [type=text]:not([readonly])");
    const isClicker = key.startsWith("Page");
    if (ctrlKey || metaKey || altKey) {
      const isUndo = !altKey && !isTyping && key.toLowerCase() === "z";
      return isUndo ? () => commands.undo(shiftKey) : undefined;
    }
    const hasOwnArrows = target instanceof Element && target.closest(WITH_OWN_ARROWS);
    if (key.startsWith("Arrow") && !isBlank() && (hasOwnArrows || !commands.isPresenting())) return undefined;
    if (isBlank() && !/^(F\d+|Shift)$/.test(key)) return () => setBlank(false);
    if ((isTyping && !isClicker) || !(commands.isTeaching() || ["?", "/", "e", "E"].includes(key)))
      return undefined;
    // In a menu or a dialog, a letter is for that.
    if (key.toLowerCase() === "e" && (target as Element).closest?.("select, dialog:not(.enlarged)"))
      return undefined;
    const found = shortcuts.find(([keys]) => keys.includes(key.length > 1 ? key : key.toLowerCase()));
    // Any of them first puts away a dialog, so that the key that opened it also closes it.
    return found && (() => closeDialogs() || found[3](key));
  };
  // Captured, since a focused slider would take Page Down for itself.
  addEventListener(
    "keydown",
    (event) => {
      const act = actionFor(event);
      if (!act) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    },
    { capture: true },
  );
}
