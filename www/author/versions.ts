// Each version of a homework that has left its draft, so that the hand-ins for it can still be marked.

import type { Engine } from "../engine/engine.ts";
import { departure, editionOf, type KeyText } from "../generated/engine.js";
import { browserStore } from "../ui/storage.ts";
import { allDrafts, type Draft, editedAt } from "./drafts.ts";

interface Version {
  text: string;
  editedAt: number;
  /** Whether it is a later text that still fitted, and was not itself shared. */
  isMending?: boolean;
}

/** The edition follows it, so that there is one version for each set of questions. */
function startOfNames({ name }: Draft): string {
  return `shared-${name}-`;
}

function read(name: string): Version[] {
  try {
    const { text, editedAt, isMending } = JSON.parse(browserStore.recall(name) ?? "");
    return typeof text === "string"
      ? [{ text, editedAt: Number(editedAt) || 0, isMending: isMending === true }]
      : [];
  } catch {
    return [];
  }
}

/** The latest first. */
function versionsOf(draft: Draft): Version[] {
  const versions = browserStore.names(startOfNames(draft)).flatMap(read);
  return versions.sort((one, other) => other.editedAt - one.editedAt);
}

/** Students may now have this text. Says whether the browser will remember that, or need not. */
export function noteShared(engine: Engine, text: string): boolean {
  const edition = engine.guarded(() => editionOf(text));
  if (edition === undefined) return true;
  return allDrafts()
    .filter((draft) => engine.guarded(() => editionOf(draft.text)) === edition)
    .map((draft) => {
      const version: Version = { text: draft.text, editedAt: editedAt(draft) };
      return browserStore.remember(startOfNames(draft) + edition, JSON.stringify(version));
    })
    .every(Boolean);
}

export function forgetVersions(draft: Draft): void {
  for (const name of browserStore.names(startOfNames(draft))) browserStore.forget(name);
}

/** Keeps the last text that could still mark what was shared, in case the draft becomes another lesson. */
export function noteMending(draft: Draft): void {
  const [latest] = versionsOf(draft);
  if (!latest || latest.text === draft.text) return;
  const version: Version = { text: draft.text, editedAt: editedAt(draft), isMending: true };
  browserStore.remember(`${startOfNames(draft)}mended`, JSON.stringify(version));
}

/** Why the draft can no longer mark the version that was shared last, if it cannot. */
export function departureOf(engine: Engine, draft: Draft): string | undefined {
  const latest = versionsOf(draft).find(({ isMending }) => !isMending);
  return latest && engine.guarded(() => departure(draft.text, latest.text));
}

/** Every draft, each followed by its versions. */
export function draftKeys(): KeyText[] {
  return allDrafts().flatMap((draft) => [
    { source: "your draft", text: draft.text, time: editedAt(draft), draft: draft.name },
    ...versionsOf(draft).map(({ text, editedAt: time, isMending }) => ({
      source: `your draft as it was ${isMending ? "last mended" : "shared"}`,
      text,
      time,
      draft: draft.name,
    })),
  ]);
}
