// Shared by the languages' trace rules.
import type { SourceName } from "./trace-rules.ts";

export const NAMELESS: SourceName = { parts: [] };

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

/** Gives what any group of the pattern captures in a file. */
export const capturedBy =
  (pattern: RegExp) =>
  ({ text }: { text: string }): string[] =>
    [...text.matchAll(pattern)].map((match) => match.slice(1).join(""));
