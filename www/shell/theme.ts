// Light or dark: the reader's own choice if there is one, else the system's. Paper is always light.

import { byId } from "../ui/dom.ts";
import { browserStore } from "../ui/storage.ts";

export function watchTheme(apply: (dark: boolean) => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = byId("theme");
  const isDark = (): boolean =>
    (browserStore.recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const show = (dark: boolean): void => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-pressed", String(dark));
    apply(dark);
  };
  button.addEventListener("click", () => {
    browserStore.remember("theme", isDark() ? "light" : "dark");
    show(isDark());
  });
  system.addEventListener("change", () => show(isDark()));
  addEventListener("beforeprint", () => show(false));
  addEventListener("afterprint", () => show(isDark()));
  show(isDark());
}
