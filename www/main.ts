import "temml/dist/Temml-STIX2.css";
import "./styles/base.css";
import "./styles/masthead.css";
import "./styles/chapter.css";
import "./styles/controls.css";
import "./styles/prose.css";
import "./styles/beat.css";
import "./styles/dialog.css";
import "./styles/licences.css";
import "./styles/framing.css";
import "./styles/phone.css";
import "./styles/print.css";
import { App } from "./app.ts";
import { commandsFor, exporter } from "./commands.ts";
import { byId } from "./dom.ts";
import { watchTransfers } from "./files.ts";
import { Engine, default as init } from "./generated/engine.js";
import { watchPrinting } from "./handout.ts";
import { watchKeys } from "./keys.ts";
import { showLicences } from "./licences.ts";
import { showFailure } from "./notices.ts";
import { BROWSERS_NEEDED, obstacle } from "./requirements.ts";
import { createScene } from "./scene.ts";
import { warmUp } from "./warm-up.ts";

async function start(): Promise<void> {
  byId("blocked").remove();
  const reason = obstacle();
  if (reason) {
    showFailure(reason);
    return;
  }
  await unpackingBegan;
  // A canvas does not redraw when its font arrives, so wait for that too.
  const font = document.fonts.load('13px "Lab Sans"').then(warmUp, () => {});
  const [module] = await Promise.all([engineBytes.then((bytes) => WebAssembly.compile(bytes)), font]);
  await init({ module_or_path: module });
  const app: App = new App(new Engine(), module, (showing) => createScene(showing, app, commands));
  const commands = commandsFor(app);
  watchKeys(commands);
  watchTransfers(app);
  watchPrinting(() => exporter(app));
  byId("licences").addEventListener("click", showLicences);
  byId("app").hidden = false;
  app.start();
}

start().catch((cause: unknown) => {
  showFailure(`Sparsity Lab could not start. It needs ${BROWSERS_NEEDED}.`, cause);
});
