// What outlasts a page. Storage throws in sandboxed frames and when it is full; text then lasts until the page closes.

const PREFIX = "sparsity-lab-";

export class Store {
  private readonly forNow = new Map<string, string>();
  /** Those of `forNow` that have not been saved as a file since they changed. */
  private readonly unsaved = new Set<string>();

  /** Even naming a storage can throw. */
  constructor(private readonly storage: () => Storage) {}

  recall(name: string): string | undefined {
    try {
      return this.forNow.get(name) ?? this.storage().getItem(PREFIX + name) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Says whether it will outlast the page. */
  remember(name: string, value: string): boolean {
    try {
      this.storage().setItem(PREFIX + name, value);
      this.forNow.delete(name);
      this.unsaved.delete(name);
      return true;
    } catch {
      this.forNow.set(name, value);
      this.unsaved.add(name);
      return false;
    }
  }

  forget(name: string): void {
    this.forNow.delete(name);
    this.unsaved.delete(name);
    try {
      this.storage().removeItem(PREFIX + name);
    } catch {}
  }

  /** The names that begin so. */
  names(start: string): string[] {
    const names = new Set(this.forNow.keys());
    try {
      for (const key of Object.keys(this.storage()))
        if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
    } catch {}
    return [...names].filter((name) => name.startsWith(start));
  }

  /** Whether it has refused something of a student's: their answers, or their numbers. */
  isFailing(): boolean {
    return [...this.forNow.keys()].some((name) => /^(work|variant)/.test(name));
  }

  /** Makes the browser ask before leaving, while something whose name begins so would be lost. */
  guard(start: string): void {
    addEventListener("beforeunload", (event) => {
      if ([...this.unsaved].some((name) => name.startsWith(start))) event.preventDefault();
    });
  }

  /** The reader has it as a file, so leaving loses nothing. */
  noteSaved(name: string): void {
    this.unsaved.delete(name);
  }
}

export const browserStore = new Store(() => localStorage);
/** Outlasts a reload, but is this tab's own. */
export const tabStore = new Store(() => sessionStorage);

/** Calls back when another tab has changed something whose name begins so, or may have. */
export function watchOtherTabs(start: string, changed: () => void, signal?: AbortSignal): void {
  const options = signal ? { signal } : {};
  addEventListener(
    "storage",
    ({ key }) => (key === null || key.startsWith(PREFIX + start)) && changed(),
    options,
  );
  // A page that comes back from the browser's cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && changed(), options);
}
