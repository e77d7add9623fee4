// The third-party notices. The build puts them in the page as inert text, which is read only on request.

import { showDialog } from "../ui/dialog.ts";
import { byId, element } from "../ui/dom.ts";

/** One text, and the works that come with it. */
export interface Notice {
  works: string[];
  text: string;
}

export function showLicences(): void {
  const notices: Notice[] = JSON.parse(byId("licence-texts").textContent);
  const entries = notices.map(({ works, text }) =>
    element(
      "details",
      {},
      element("summary", { translate: "no" }, works.join(", ")),
      element("pre", {}, text),
    ),
  );
  const lede = element("p", {}, "This page contains the works below. Open an entry to read its terms.");
  showDialog("licences", "Licences", lede, ...entries);
}
