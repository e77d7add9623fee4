// What the masthead's buttons and a lecture's keys do.

import type { Commands } from "./actions.ts";
import type { App } from "./app.ts";
import { byId } from "./dom.ts";
import { neighbour } from "./menu.ts";
import { animate } from "./player.ts";
import { setFullScreen } from "./presenter.ts";
import { publicAddress } from "./share/address.ts";
import { type Exporter, showShareDialog } from "./share/dialog.ts";
import { watchTyping } from "./typing.ts";

const REVEAL = "reveal";

export function exporter(app: App): Exporter | undefined {
  return app.guarded((engine) => ({
    page: engine.show(true).page,
    link: engine.sharedLink(),
    settings: engine.settings(),
    isBeat: app.showing?.card !== undefined,
    ready: () => app.ready(),
    embedding: (controls, figures) => app.guarded(() => engine.embedding(controls, figures)) ?? "",
    figure: (name, format) => app.guarded(() => engine.export(name, format, publicAddress() ?? "")) ?? "",
  }));
}

export function commandsFor(app: App): Commands {
  let stopReveal: (() => void) | undefined;
  const playTo = (share: number): void => {
    if (share === 1) stopPlaying();
    app.edit(REVEAL, (engine) => void engine.playTo(share));
    if (share === 1) app.endGesture();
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
    if (link !== undefined) app.go(link);
  };
  const chapterBy = (step: number): string | undefined => {
    const menu = app.updateMenu();
    return menu && neighbour(menu, step)?.href;
  };

  const commands: Commands = {
    isPresenting: () => app.showing?.framing.present ?? false,
    isTeaching: () =>
      commands.isPresenting() || Boolean(app.showing?.card && !app.showing.card.homework?.sheet.length),
    reveal(): void {
      stopPlaying();
      let seconds = 0;
      app.edit(REVEAL, (engine) => {
        seconds = engine.reveal();
        return undefined;
      });
      app.onOtherEdit(REVEAL, stopPlaying);
      stopReveal = animate(0, seconds, playTo);
    },
    forward(): void {
      const card = app.showing?.card;
      if (finishReveal()) return;
      if (!card) goTo(chapterBy(1));
      else if (!card.is_revealed && !card.homework) {
        if (app.scene?.commit?.(!commands.isPresenting())) commands.reveal();
      } else if (!card.steps.at(-1)?.current) commands.skip();
    },
    skip(): void {
      const steps = app.showing?.card?.steps ?? [];
      const decks = app.updateMenu()?.courses.flatMap((course) => course.decks) ?? [];
      const [next] = [steps, decks].flatMap(
        (links) => links[links.findIndex((link) => link.current) + 1] ?? [],
      );
      goTo(next?.href);
    },
    back: () => goTo(app.showing?.card ? app.guarded((engine) => engine.linkBefore()) : chapterBy(-1)),
    choose(place: string): void {
      const card = app.showing?.card;
      if (card?.prompt.kind === "choice" && !card.is_revealed) app.set("guess", place);
    },
    reset: () => void app.edit("reset", (engine) => void engine.reset()),
    togglePin(): void {
      finishReveal();
      app.edit("pin", (engine) => void engine.togglePin());
    },
    undo: (redoes) => app.undo(redoes),
    togglePresenting(): void {
      const present = !commands.isPresenting();
      finishReveal();
      app.setPresenting(present);
      setFullScreen(present);
    },
    share(): void {
      finishReveal();
      const source = exporter(app);
      if (source) showShareDialog(source);
    },
  };

  const buttons = {
    cancel(): void {
      // The button is about to go.
      if (document.activeElement === byId("cancel")) app.scene?.heading.focus({ preventScroll: true });
      app.edit("cancel", (engine) => void engine.cancel());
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
  watchTyping();
  return commands;
}
