import "temml/dist/Temml-STIX2.css";
import "./styles/base.css";
import "./styles/masthead.css";
import "./styles/panels.css";
import "./styles/sheet.css";
import "./styles/controls.css";
import "./styles/prose.css";
import "./styles/beat.css";
import "./styles/essay.css";
import "./styles/teacher.css";
import "./styles/editor.css";
import "./styles/dialog.css";
import "./styles/licences.css";
import "./styles/framing.css";
import "./styles/slide.css";
import "./styles/title-slide.css";
import "./styles/notes.css";
import "./styles/phone.css";
import "./styles/chapter.css";
import "./styles/chapter-controls.css";
import "./styles/chapter-narrow.css";
import "./styles/chapter-framed.css";
import "./styles/home.css";
import "./styles/contents.css";
import "./styles/search.css";
import "./styles/print.css";
import { watchDrops } from "./author/opening.ts";
import { carriedLesson, notePristinePage } from "./author/standalone.ts";
import { byId } from "./dom.ts";
import { Engine } from "./engine/engine.ts";
import { BROWSERS_NEEDED, obstacle } from "./engine/requirements.ts";
import { warmUp } from "./engine/warm-up.ts";
import { startWorkerEarly } from "./engine/worker-line.ts";
import { SparsityFigure } from "./figure/element.ts";
import init from "./generated/engine.js";
import { watchTerms } from "./lesson/glossary.ts";
import { watchPrinting } from "./share/handout.ts";
import { commandsFor, exporter } from "./shell/commands.ts";
import { watchKeys } from "./shell/keys.ts";
import { showLicences } from "./shell/licences.ts";
import { showFailure } from "./shell/notices.ts";
import { showProgress } from "./shell/progress.ts";
import { createScene } from "./shell/scene.ts";
import { Shell } from "./shell/shell.ts";
import { watchTheme } from "./shell/theme.ts";

async function start(): Promise<void> {
  notePristinePage();
  byId("blocked").remove();
  const reason = obstacle();
  if (reason) {
    showFailure(reason);
    return;
  }

  if (location.hash.startsWith("#/story")) startWorkerEarly();
  // A canvas does not redraw when its font arrives, so wait for that too.
  const font = document.fonts.load('13px "Lab Sans"').then(warmUp, () => {});
  const [module] = await Promise.all([engineBytes.then((bytes) => WebAssembly.compile(bytes)), font]);
  await init({ module_or_path: module });
  const engine = new Engine(module, showProgress, (cause) =>
    showFailure("The engine stopped unexpectedly, so the figures no longer follow the controls.", cause),
  );
  watchTheme((dark) => engine.setTheme(dark));
  SparsityFigure.define(engine);
  const shell: Shell = new Shell(engine, carriedLesson(engine), (nodes, state) =>
    createScene(nodes, state, commands, shell),
  );
  const commands = commandsFor(shell, engine.queue);
  watchKeys(commands);
  addEventListener("beforeprint", () => shell.scene?.complete?.());
  watchPrinting(exporter);
  watchTerms();
  watchDrops(shell);
  byId("licences").addEventListener("click", showLicences);
  byId("app").hidden = false;
  shell.start();
}

start().catch((cause: unknown) => {
  showFailure(`Sparsity Lab could not start. It needs ${BROWSERS_NEEDED}.`, cause);
});
