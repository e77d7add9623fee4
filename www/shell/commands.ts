// What the masthead's buttons and a lecture's keys do.

import { byId } from "../dom.ts";
import type { JobQueue } from "../engine/queue.ts";
import { animate } from "../figure/player.ts";
import { publicAddress } from "../share/address.ts";
import { type Exporter, showShareDialog } from "../share/dialog.ts";
import { neighbour } from "./menu.ts";
import { setFullScreen } from "./presenter.ts";
import type { Shell } from "./shell.ts";

/** What the reader may ask of the page as a whole. */
export interface Commands {
  isPresenting(): boolean;
  /** Whether a lecture's keys apply. */
  isTeaching(): boolean;
  reveal(): void;
  /** One press of a clicker: to the reveal, to its end, or to the next beat or chapter. */
  forward(): void;
  back(): void;
  /** To the next beat, answered or not. */
  skip(): void;
  choose(place: string): void;
  reset(): void;
  togglePin(): void;
  undo(redoes: boolean): void;
  togglePresenting(): void;
  share(): void;
}

const REVEAL = "reveal";

export function exporter(shell: Shell): Exporter | undefined {
  return shell.figure.use((session) => ({
    page: session.show(true).page,
    link: session.sharedLink(),
    settings: session.settings(),
    isBeat: shell.figure.state?.question !== undefined,
    ready: () => shell.figure.ready(),
    embedding: (controls, figures) => shell.figure.use(() => session.embedding(controls, figures)) ?? "",
    figure: (name, format) =>
      shell.figure.use(() => session.export(name, format, publicAddress() ?? "")) ?? "",
  }));
}

export function commandsFor(shell: Shell, queue: JobQueue): Commands {
  let stopReveal: (() => void) | undefined;
  const playTo = (share: number): void => {
    if (share === 1) stopPlaying();
    shell.figure.edit(REVEAL, (session) => void session.playTo(share));
    if (share === 1) shell.figure.endGesture();
  };
  const stopPlaying = (): void => {
    stopReveal?.();
    stopReveal = undefined;
  };
  /** Whatever else happens in the middle of a reveal happens at its end. */
  const finishReveal = (): boolean => {
    const wasPlaying = stopReveal !== undefined;
    if (wasPlaying) playTo(1);
    return wasPlaying;
  };
  const goTo = (link: string | undefined): void => {
    if (link !== undefined) shell.go(link);
  };
  const chapterBy = (step: number): string | undefined => {
    const menu = shell.updateMenu();
    return menu && neighbour(menu, step)?.href;
  };

  const commands: Commands = {
    isPresenting: () => shell.figure.state?.mode.present ?? false,
    isTeaching: () =>
      commands.isPresenting() ||
      Boolean(shell.figure.state?.question && !shell.figure.state.question.homework?.sheet.length),
    reveal(): void {
      stopPlaying();
      let seconds = 0;
      shell.figure.edit(REVEAL, (session) => {
        seconds = session.reveal();
        return undefined;
      });
      shell.figure.onOtherEdit(REVEAL, stopPlaying);
      stopReveal = animate(0, seconds, playTo);
    },
    forward(): void {
      const question = shell.figure.state?.question;
      if (finishReveal()) return;
      if (!question) goTo(chapterBy(1));
      else if (!question.is_revealed && !question.homework) {
        if (shell.scene?.commit?.(!commands.isPresenting())) commands.reveal();
      } else if (!question.steps.at(-1)?.current) commands.skip();
    },
    skip(): void {
      const steps = shell.figure.state?.question?.steps ?? [];
      const decks = shell.updateMenu()?.courses.flatMap((course) => course.decks) ?? [];
      const [next] = [steps, decks].flatMap(
        (links) => links[links.findIndex((link) => link.current) + 1] ?? [],
      );
      goTo(next?.href);
    },
    back: () =>
      goTo(
        shell.figure.state?.question ? shell.figure.use((session) => session.linkBefore()) : chapterBy(-1),
      ),
    choose(place: string): void {
      const question = shell.figure.state?.question;
      if (question?.prompt.kind === "choice" && !question.is_revealed) shell.figure.set("guess", place);
    },
    reset: () => void shell.figure.edit("reset", (session) => void session.reset()),
    togglePin(): void {
      finishReveal();
      shell.figure.edit("pin", (session) => void session.togglePin());
    },
    undo: (redoes) => shell.undo(redoes),
    togglePresenting(): void {
      const present = !commands.isPresenting();
      finishReveal();
      shell.setPresenting(present);
      setFullScreen(present);
    },
    share(): void {
      finishReveal();
      const source = exporter(shell);
      if (source) showShareDialog(source);
    },
  };

  const buttons = {
    cancel(): void {
      // The button is about to go.
      if (document.activeElement === byId("cancel")) shell.scene?.heading.focus({ preventScroll: true });
      for (const figure of queue.waiting()) figure.cancel();
    },
    undo: () => commands.undo(false),
    redo: () => commands.undo(true),
    reset: commands.reset,
    pin: commands.togglePin,
    share: commands.share,
    present: commands.togglePresenting,
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  addEventListener("beforeprint", finishReveal);
  return commands;
}
