// Keeps the address bar in step with the state: one history entry for each gesture.

/** Safari throws when the history is written too often, so a drag writes once it pauses. */
const PAUSE_MS = 250;
/** Changes to one control this close together, such as arrow keys, are one gesture. */
const GESTURE_MS = 1200;

export class Address {
  /** An embedded page shares its history with its host, and must not fill it. */
  isEmbedded = false;
  /** Whether only the way to another page makes an entry, and no gesture does. */
  keepsOneEntry = false;
  private isAnotherPage = false;
  private pending: string | undefined;
  /** The fragment that the page has opened or written. Any other is the reader on the way elsewhere. */
  private known = location.hash;
  private timer = 0;
  private source = "";
  private lastChange = 0;
  private startsEntry = true;
  private isPressed = false;

  constructor(open: (link: string) => void) {
    addEventListener("hashchange", () => {
      if (location.hash === this.known) return;
      [this.pending, this.source, this.known] = [undefined, "", location.hash];
      open(location.hash);
    });
    // A drag is one gesture from press to release, however long it rests.
    addEventListener("pointerdown", () => ([this.source, this.isPressed] = ["", true]), { capture: true });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.isPressed = false));
    // Before anything can leave this state behind, the address must hold it.
    for (const type of ["change", "pointerup", "keyup", "click", "beforeunload"]) {
      addEventListener(type, () => this.flush());
    }
  }

  /** `source` names the control or handle that made the change. Says whether a gesture began. */
  record(link: string, source: string): boolean {
    const now = performance.now();
    const isNew = source !== this.source || (!this.isPressed && now - this.lastChange > GESTURE_MS);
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
    if (isNewEntry) {
      this.flush();
      this.source = "";
    }
    [this.pending, this.startsEntry] = [link, isNewEntry];
    this.flush();
  }

  /** Whatever address `open` first writes is another page's, from which Back leads to this one. */
  visit(open: () => void): void {
    this.flush();
    this.isAnotherPage = true;
    open();
    this.isAnotherPage &&= this.pending !== undefined;
  }

  flush(): void {
    const link = this.pending;
    this.pending = undefined;
    if (link === undefined || location.hash !== this.known || link === (this.known || "#/")) return;
    const isNewEntry = !this.isEmbedded && (this.isAnotherPage || (this.startsEntry && !this.keepsOneEntry));
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
    } catch {
      // Past its limit Safari throws, and Chromium does nothing.
    }
    if (location.hash === this.known)
      location[isNewEntry ? "assign" : "replace"](new URL(link, location.href));
    if (location.hash !== this.known)
      [this.known, this.startsEntry, this.isAnotherPage] = [location.hash, false, false];
    else {
      this.pending = link;
      this.flushSoon();
    }
  }

  private flushSoon(): void {
    this.timer ||= window.setTimeout(() => {
      this.timer = 0;
      if (performance.now() - this.lastChange < PAUSE_MS / 2) this.flushSoon();
      else this.flush();
    }, PAUSE_MS);
  }
}
