import "./styles/base.css";
import "./styles/masthead.css";
import "./styles/chapter.css";
import "./styles/controls.css";
import "./styles/prose.css";
import "./styles/phone.css";
import { App } from "./app.ts";
import { byId } from "./dom.ts";
import { Engine, default as init } from "./generated/engine.js";
import { showFailure } from "./notices.ts";

function engineBytes(): Uint8Array<ArrayBuffer> {
  const binary = atob(byId("engine").textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

async function start(): Promise<void> {
  if (typeof WebAssembly !== "object") {
    showFailure("Sparsity Lab needs WebAssembly, which this browser lacks or has switched off.");
    return;
  }
  // A canvas does not redraw when its font arrives, so wait for that too.
  const font = document.fonts.load('13px "Lab Sans"').catch(() => []);
  const [module] = await Promise.all([WebAssembly.compile(engineBytes()), font]);
  await init({ module_or_path: module });
  new App(new Engine(), module).start();
}

start().catch((cause: unknown) => {
  showFailure("The WebAssembly engine could not start. It needs a browser from 2023 or later.", cause);
});
