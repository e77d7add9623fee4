// Which scene a state needs.

import { addButton } from "../author/buttons.ts";
import type { Nodes } from "../figure/parts.ts";
import type { ScreenState } from "../generated/engine.js";
import { articleScene, type Reader } from "./article.ts";
import { beatScene } from "./beat.ts";
import { chapterScene } from "./chapter.ts";
import { contentsScene } from "./contents.ts";
import { editorScene } from "./editor.ts";
import { markingScene } from "./marking.ts";
import { type DropContext, openingScene } from "./opening.ts";
import type { Commands, Scene } from "./scene.ts";
import { workbenchScene } from "./workbench.ts";
import { worksheetScene } from "./worksheet.ts";

/** A scene is built anew when this changes, and only updated otherwise. */
export function sceneKey({ step, bookmark, tool, mode, tour }: ScreenState): string {
  const worksheet = step?.homework?.worksheet.length ? step.homework.title : "";
  return [mode.embed, tour?.count, tool, bookmark?.top, step?.article, worksheet].join();
}

export function createScene(
  nodes: Nodes,
  state: ScreenState,
  commands: Commands,
  shell: Reader & DropContext,
): Scene {
  const { step, bookmark, tool } = state;
  if (tool === "contents" || tool === "lectures") return contentsScene(shell, tool === "contents");
  if (tool) return { edit: editorScene, open: openingScene, mark: markingScene }[tool](shell);
  const article = bookmark && shell.page.use((session) => session.article());
  if (article) return articleScene(article, bookmark, shell);
  if (!step) {
    // A frame has room only for the parts that it was given.
    const scene = state.page.analysis && !state.mode.embed ? workbenchScene : chapterScene;
    return scene(nodes, state, shell.page, addButton(shell));
  }
  if (step.homework?.worksheet.length) return worksheetScene(step.homework, shell);
  return beatScene(nodes, state, step, shell, commands);
}
