// What the page needs from the browser and from its host, and what to say when that is missing.

/** Chrome for `color-mix`, Firefox for `:has`, and Safari for WebAssembly's SIMD. */
export const OLDEST_BROWSERS = { Chrome: "111", Firefox: "121", Safari: "16.4" };

export const BROWSERS_NEEDED = `${Object.entries(OLDEST_BROWSERS)
  .map((browser) => browser.join(" "))
  .join(", ")} or later`;

const EMPTY_MODULE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

function isRefused(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}

/** A page cannot read its own policy, so each need is tried in a way that only a policy would refuse. */
function policyFaults(): string[] {
  const faults: string[] = [];
  if (isRefused(() => new WebAssembly.Module(EMPTY_MODULE)))
    faults.push("It forbids WebAssembly: script-src needs 'wasm-unsafe-eval'.");
  if (document.styleSheets.length === 0)
    faults.push("It forbids inline styles: style-src needs 'unsafe-inline'.");
  if (isRefused(() => document.createRange().createContextualFragment("")))
    faults.push("It requires Trusted Types: require-trusted-types-for must be left out.");
  return faults;
}

/** Why the page cannot run here, where that can be told before it tries. */
export function obstacle(): string | undefined {
  if (typeof WebAssembly !== "object")
    return "Sparsity Lab needs WebAssembly, which this browser lacks or has switched off.";
  const faults = policyFaults();
  if (faults.length === 0) return undefined;
  return [
    "This site’s Content-Security-Policy stops Sparsity Lab.",
    ...faults,
    "Ask whoever runs the site, or download this file and open it from your own device.",
  ].join(" ");
}
