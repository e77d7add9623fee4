// The address that other people can open, which a local copy has to be told.

import { element, setAttribute, setText } from "../ui/dom.ts";
import { browserStore } from "../ui/storage.ts";

const IS_LOCAL = !/^https?:$/.test(location.protocol) || /^(localhost|127\.|\[::1\])/.test(location.hostname);

/** `URL.canParse` is newer than the oldest browsers that the page supports. */
function canParse(address: string): boolean {
  try {
    new URL(address);
    return true;
  } catch {
    return false;
  }
}

export function ownAddress(): string {
  return location.href.replace(/#.*/s, "");
}

export function publicAddress(): string | undefined {
  return IS_LOCAL ? browserStore.recall("public-address") || undefined : ownAddress();
}

/** Asks until it has an answer, and then stays folded away. */
export function addressForm(changed: () => void): HTMLElement {
  const box = element("input", {
    type: "text",
    name: "address",
    inputmode: "url",
    autocapitalize: "off",
    placeholder: "https://example.edu/sparsity-lab.html",
  });
  box.value = publicAddress() ?? "";
  const problem = element("p", { role: "status" });
  const label = element("label", {}, "Other devices cannot open this copy. Where is one published?", box);
  const use = element("button", { class: "primary" }, "Use it");
  const form = element("form", {}, label, use, problem);
  use.addEventListener("click", (event) => {
    event.preventDefault();
    const text = box.value.trim().replace(/#.*/s, "");
    const isValid = text === "" || (/^https?:\/\/\S+$/i.test(text) && canParse(text));
    setAttribute(box, "aria-invalid", !isValid && "true");
    setText(
      problem,
      isValid ? "" : "That is not a web address: it must begin with https:// or http://, and have no spaces.",
    );
    if (!isValid) return;
    browserStore.remember("public-address", text && new URL(text).href);
    changed();
  });
  return element(
    "details",
    { hidden: !IS_LOCAL, open: !publicAddress() },
    element("summary", {}, "Public address"),
    form,
  );
}
