// Work that can wait until a figure has been drawn.

export function afterFrame(work: () => unknown): void {
  // A hidden tab has no frames.
  if (document.hidden) setTimeout(work);
  else requestAnimationFrame(() => setTimeout(work));
}

let hasDrawn = false;

/** Once the page has been drawn, it is done at once. */
export function afterFirstFrame(work: () => void): void {
  if (hasDrawn) work();
  else {
    afterFrame(() => {
      hasDrawn = true;
      work();
    });
  }
}
