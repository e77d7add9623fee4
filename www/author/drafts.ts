// A teacher's drafts, in this browser. Starting another never replaces one.

import { lessonTitle } from "../generated/engine.js";
import { browserStore, tabStore, watchOtherTabs } from "../ui/storage.ts";

const START = "draft-";
const CURRENT = "current-draft";
const EDITED = "edited-";
const LONGEST_TITLE = 80;

export interface Draft {
  /** What it is stored as, which holds the time that it was started. */
  name: string;
  text: string;
}

browserStore.guard(START);

/** The newest first. */
export function allDrafts(): Draft[] {
  return browserStore
    .names(START)
    .sort()
    .reverse()
    .map((name) => ({ name, text: browserStore.recall(name) ?? "" }));
}

/** This tab's own. A new tab takes up the one that was last worked on. */
export function currentDraft(): Draft | undefined {
  for (const store of [tabStore, browserStore]) {
    const name = store.recall(CURRENT) ?? "";
    const text = browserStore.recall(name);
    if (text !== undefined) return { name, text };
  }
  return allDrafts()[0];
}

export function makeCurrent({ name }: Draft): void {
  for (const store of [tabStore, browserStore]) store.remember(CURRENT, name);
}

let opensAtEnd = false;

/** For a step that has just been added. */
export function openEditorAtEnd(): void {
  opensAtEnd = true;
}

/** Whether the editor should open at the draft's end, this once. */
export function takeOpenAtEnd(): boolean {
  const wanted = opensAtEnd;
  opensAtEnd = false;
  return wanted;
}

/** Makes it the current one. Says whether it will outlast the page. */
export function keepDraft(draft: Draft, editedAt = Date.now()): boolean {
  makeCurrent(draft);
  browserStore.remember(EDITED + draft.name, String(editedAt));
  return browserStore.remember(draft.name, draft.text);
}

function startedAt(name: string): number {
  return Number(name.slice(START.length));
}

/** When its text last changed, or 0 if that is not known. */
export function editedAt({ name }: Draft): number {
  return Number(browserStore.recall(EDITED + name) ?? startedAt(name)) || 0;
}

/** Not yet stored. */
export function newDraft(text: string): Draft {
  let time = Date.now();
  while (browserStore.recall(START + time) !== undefined) time++;
  return { name: START + time, text };
}

/** Goes to the draft that has this very text, or starts one. A copy is no newer than its original, from `writtenAt`. */
export function startDraft(text: string, writtenAt = 0): Draft {
  const known = allDrafts().find((other) => other.text === text);
  const draft = known ?? newDraft(text);
  if (known) makeCurrent(known);
  else keepDraft(draft, writtenAt);
  return draft;
}

export function deleteDraft({ name }: Draft): void {
  for (const stored of [name, EDITED + name]) browserStore.forget(stored);
}

export function watchDrafts(changed: () => void, signal: AbortSignal): void {
  watchOtherTabs(START, changed, signal);
}

export function titleOf(text: string): string {
  return lessonTitle(text).slice(0, LONGEST_TITLE) || "Untitled";
}

export function dateOf(time: number): string {
  return new Date(time).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** Every draft is labelled at each pause in the typing, and only one has changed. */
const labels = new Map<string, { text: string; label: string }>();

export function labelOf({ name, text }: Draft): string {
  const known = labels.get(name);
  const label = known?.text === text ? known.label : `${titleOf(text)} · ${dateOf(startedAt(name))}`;
  labels.set(name, { text, label });
  return label;
}
