// A teacher's drafts, in this browser. Starting another never replaces one.

import { forget, isAtRisk, recall, remember, remembered } from "../shell/storage.ts";

const START = "draft-";
const CURRENT = "current-draft";

export interface Draft {
  /** What it is stored as, which holds the time that it was started. */
  name: string;
  text: string;
}

// Storage may be full or forbidden, and a draft then lasts only as long as the page.
addEventListener("beforeunload", (event) => isAtRisk(START) && event.preventDefault());

/** The newest first. */
export function allDrafts(): Draft[] {
  return remembered(START)
    .sort()
    .reverse()
    .map((name) => ({ name, text: recall(name) ?? "" }));
}

export function currentDraft(): Draft | undefined {
  const name = recall(CURRENT) ?? "";
  const text = recall(name);
  return text === undefined ? allDrafts()[0] : { name, text };
}

/** Makes it the current one. Says whether it will outlast the page. */
export function keepDraft({ name, text }: Draft): boolean {
  remember(CURRENT, name);
  return remember(name, text);
}

/** Not yet stored. */
export function newDraft(text: string): Draft {
  let time = Date.now();
  while (recall(START + time) !== undefined) time++;
  return { name: START + time, text };
}

/** Goes to the draft that has this very text, or starts one. */
export function startDraft(text: string): Draft {
  const draft = allDrafts().find((other) => other.text === text) ?? newDraft(text);
  keepDraft(draft);
  return draft;
}

export function deleteDraft({ name }: Draft): void {
  forget(name);
}

export function titleOf(text: string): string {
  return text.match(/^# +(.*?)\s*(\{\.homework\})?\s*$/m)?.[1]?.slice(0, 80) || "Untitled";
}

export function labelOf({ name, text }: Draft): string {
  const started = new Date(Number(name.slice(START.length)));
  return `${titleOf(text)} · ${started.toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" })}`;
}
