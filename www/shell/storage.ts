// What outlasts a visit. Storage throws in sandboxed frames and when it is full; text then lasts until the page closes.

const PREFIX = "sparsity-lab-";
const forNow = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return forNow.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it will outlast the page. */
export function remember(name: string, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + name, value);
    forNow.delete(name);
    return true;
  } catch {
    forNow.set(name, value);
    return false;
  }
}

export function forget(name: string): void {
  forNow.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {}
}

/** The names that begin so. */
export function remembered(start: string): string[] {
  const names = new Set(forNow.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {}
  return [...names].filter((name) => name.startsWith(start));
}

/** Whether something whose name begins so would be lost with the page. */
export function isAtRisk(start: string): boolean {
  return [...forNow.keys()].some((name) => name.startsWith(start));
}
