// Keeps the address bar in step with the state: one history entry for each gesture.

/** Safari throws when the history is written too often, so a drag writes once it pauses. */
const PAUSE_MS = 250;
/** Changes to one control this close together, such as arrow keys, are one gesture. */
const GESTURE_MS = 1200;

export class Address {
  /** An embedded page shares its history with its host, and must not fill it. */
  keepsOneEntry = false;
  private pending: string | undefined;
  private timer = 0;
  private source = "";
  private lastChange = 0;
  private startsEntry = true;

  constructor(open: (link: string) => void) {
    addEventListener("hashchange", () => {
      this.pending = undefined;
      this.source = "";
      open(location.hash);
    });
    // Before anything can leave this state behind, the address must hold it.
    for (const type of ["change", "pointerup", "keyup", "click", "beforeunload"]) {
      addEventListener(type, () => this.flush());
    }
  }

  /** `source` names the control or handle that made the change. Says whether a gesture began. */
  record(link: string, source: string): boolean {
    const now = performance.now();
    const isNew = source !== this.source || now - this.lastChange > GESTURE_MS;
    if (isNew) {
      this.flush();
      this.startsEntry = true;
    }
    [this.pending, this.source, this.lastChange] = [link, source, now];
    if (this.startsEntry) this.flush();
    else this.flushSoon();
    return isNew;
  }

  /** Puts a repaired link in place of the one that was opened, or after it. */
  replace(link: string, isNewEntry: boolean): void {
    if (isNewEntry) this.flush();
    [this.pending, this.source, this.startsEntry] = [link, "", isNewEntry];
    this.flush();
  }

  private flushSoon(): void {
    this.timer ||= window.setTimeout(() => {
      this.timer = 0;
      if (performance.now() - this.lastChange < PAUSE_MS / 2) this.flushSoon();
      else this.flush();
    }, PAUSE_MS);
  }

  private flush(): void {
    if (this.pending === undefined || this.pending === (location.hash || "#/")) {
      this.pending = undefined;
      return;
    }
    try {
      history[this.startsEntry && !this.keepsOneEntry ? "pushState" : "replaceState"](null, "", this.pending);
      [this.pending, this.startsEntry] = [undefined, false];
    } catch {
      // Refused for now. The link stays pending, and the next event tries again.
    }
  }
}
