// Light or dark: the reader's own choice if there is one, else the system's.

import { byId } from "./dom.ts";

const STORAGE_KEY = "sparsity-lab-theme";

export function watchTheme(apply: (dark: boolean) => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = byId("theme");
  let chosen: string | null = null;
  // Storage throws in sandboxed frames; the choice then lasts until the page closes.
  try {
    chosen = localStorage.getItem(STORAGE_KEY);
  } catch {}

  const isDark = (): boolean => (chosen ? chosen === "dark" : system.matches);
  const update = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    button.setAttribute("aria-pressed", String(isDark()));
    apply(isDark());
  };
  button.addEventListener("click", () => {
    chosen = isDark() ? "light" : "dark";
    try {
      localStorage.setItem(STORAGE_KEY, chosen);
    } catch {}
    update();
  });
  system.addEventListener("change", update);
  update();
}
