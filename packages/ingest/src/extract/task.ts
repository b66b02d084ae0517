import { type ExtractedFile, type FileState, messageOf } from "@vital/model";
import type { FoundFile } from "../discover/discover.ts";
import { throwIfSystemError } from "../system-errors.ts";

export interface Task extends FoundFile {
  repo: string;
  root: string;
  /** The stored state, if its facts are still good for the same text. */
  known?: FileState;
  timeLimitMs: number;
  maxFileBytes?: number;
  /** False if the repo is to be stored with its secrets. */
  redact: boolean;
  /** If it has been read already, perhaps on another machine. */
  content?: Content;
}

/** A file's text, which is new and fit to parse. It has been redacted. */
export interface Content extends Pick<ExtractedFile, "text" | "hash" | "dirty"> {
  is: "read";
}

export type Outcome =
  /** `isClean`: the grammar took all of it. */
  | { is: "extracted"; file: ExtractedFile; isClean: boolean }
  | { is: "unchanged"; state: FileState }
  /** `isPermanent`: it will be refused again until it changes. */
  | { is: "refused"; reason: string; isPermanent: boolean };

export const refused = (reason: string): Outcome => ({ is: "refused", reason, isPermanent: true });

const [FAILED, TOO_SLOW] = ["the parser failed", "too slow to parse"];

/** Throws if the machine is the cause. */
export function failed(error: unknown): Outcome {
  throwIfSystemError(error);
  return refused(`${FAILED}: ${messageOf(error)}`);
}

/** Not permanent, because the machine may be less busy next time. */
export const tooSlow = ({ timeLimitMs }: Task): Outcome => ({
  is: "refused",
  reason: `${TOO_SLOW}: over ${timeLimitMs / 1000} s`,
  isPermanent: false,
});

/** Whether the cause may be that the thread ran out of time, stack or heap. */
export const isUnfinished = (outcome: Outcome): boolean =>
  outcome.is === "refused" && [FAILED, TOO_SLOW].some((start) => outcome.reason.startsWith(start));
