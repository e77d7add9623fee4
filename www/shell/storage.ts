// Settings that outlast a visit. Storage throws in sandboxed frames; they then last until the page closes.

const forNow = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return forNow.get(name) ?? localStorage.getItem(`sparsity-lab-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  forNow.set(name, value);
  try {
    localStorage.setItem(`sparsity-lab-${name}`, value);
  } catch {}
}
