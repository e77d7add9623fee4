// The development server. Vite follows TypeScript and CSS itself; this adds the lessons and the engine.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { defineConfig, type Plugin, type ViteDevServer } from "vite";
import { buildQuickEngine } from "../lib/build.mjs";
import { root } from "../lib/shell.mjs";
import { fontFaces } from "./fonts.ts";
import { withoutSourceNotice } from "./source-notice.ts";
import { temmlScript, temmlStyles } from "./temml.ts";

/** An editor that saves several files at once should start one build. */
const SETTLING_MS = 50;

/** The engine's feature `live-lessons` prefers these to the texts that it was compiled with. */
function lessonTexts(): string {
  const folder = join(root, "lessons");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".md"));
  const texts = files.map((file) => [
    file.replaceAll(sep, "/").replace(/\.md$/, ""),
    readFileSync(join(folder, file), "utf8"),
  ]);
  return JSON.stringify(Object.fromEntries(texts)).replaceAll("<", "\\u003c");
}

/** Returns what asks for a build. Changes that come during one start another. */
function engineBuilder({ ws, config }: ViteDevServer): () => void {
  let [timer, builds] = [undefined as NodeJS.Timeout | undefined, Promise.resolve()];
  let isDue = false;
  const build = async (): Promise<void> => {
    isDue = false;
    const start = performance.now();
    if (await buildQuickEngine()) {
      config.logger.info(`engine built in ${((performance.now() - start) / 1000).toFixed(1)} s`);
      ws.send({ type: "full-reload" });
    } else ws.send({ type: "error", err: { message: "The engine does not compile.", stack: "" } });
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!isDue) builds = builds.then(build);
      isDue = true;
    }, SETTLING_MS);
  };
}

function liveSources(): Plugin {
  let fonts: Promise<string> | undefined;
  return {
    name: "live-sources",
    configureServer(server: ViteDevServer): void {
      const buildEngine = engineBuilder(server);
      server.watcher.on("all", (_, file) => {
        const path = relative(root, file).replaceAll(sep, "/");
        if (/^lessons\/.*\.md$/.test(path)) server.ws.send({ type: "full-reload" });
        else if (/^(src|crates\/sparse-bayes\/src)\/.*\.rs$|^Cargo\.toml$/.test(path)) buildEngine();
      });
    },
    async transformIndexHtml(source: string): Promise<string> {
      fonts ??= fontFaces(source);
      const faces = await fonts;
      const engine = `<script>
        globalThis.lessonTexts = ${lessonTexts()};
        globalThis.engineBytes = fetch("/www/generated/engine_bg.wasm").then((reply) => reply.arrayBuffer());
      </script>`;
      return withoutSourceNotice(source)
        .replace("<!-- fonts -->", () => faces)
        .replace("<!-- engine -->", () => engine)
        .replace("<!-- temml -->", temmlScript)
        .replace("<!-- licences -->", '<script id="licence-texts" type="application/json">[]</script>');
    },
  };
}

export default defineConfig({
  root,
  clearScreen: false,
  plugins: [liveSources(), temmlStyles],
  server: { watch: { ignored: ["**/target/**", "**/dist/**"] } },
});
