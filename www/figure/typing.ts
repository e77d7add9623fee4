// Text that is still in a box when a button is pressed.

/**
 * Leaving a box takes its text in, which may move the page. That must not happen between the press
 * on a button and its release, or the click lands on something else.
 */
export function watchTyping(): void {
  let box: HTMLElement | undefined;
  const pressed = (target: EventTarget | null): HTMLElement | null =>
    target instanceof Element
      ? target.closest("a, button, summary, label:has([type=checkbox], [type=radio])")
      : null;
  addEventListener("mousedown", (event) => {
    box = pressed(event.target)
      ? (document.querySelector<HTMLElement>(":is([data-box], [type=text][name=guess]):focus") ?? undefined)
      : undefined;
    if (box) event.preventDefault();
  });
  addEventListener(
    "click",
    ({ target }) => {
      box?.blur();
      if (box) pressed(target)?.focus({ preventScroll: true });
      box = undefined;
    },
    { capture: true },
  );
}

/** Says again why a box's text was refused, and returns whether there is such a box. */
export function repeatRefusal(within: ParentNode): boolean {
  const box = within.querySelector<HTMLElement>("[data-box][aria-invalid]");
  box?.dispatchEvent(new Event("change"));
  box?.focus();
  return box !== null;
}
