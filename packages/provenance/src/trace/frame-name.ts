// Makes a runtime's name for a function comparable with an object's.
import { rulesOf } from "../language-rules.ts";
import type { Frame } from "./read-trace.ts";

const TYPE_ARGUMENTS = /(?<=\w)(?:::)?<[^<>]*>$/;

export interface FrameName {
  /** Outermost first. Empty if the function has no name. */
  words: string[];
  isConstructor: boolean;
  /** Whether it is that of the property or receiver that the function was called through, which its source may never say. */
  isLoose: boolean;
  /** Whether its words are spelt as the source's are, with their punctuation: `valid?`, `~Cart`. */
  isLiteral: boolean;
}

export const wordsOf = (name: string): string[] => name.match(/(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

/** What a frame's function may be called in its source, likeliest first. There is at least one. */
export function namesOf({ name = "", path, column, rules }: Frame): FrameName[] {
  const { demangle, callSites } = rules.functions ?? {};
  if (demangle) {
    const names = name ? demangle(name) : [];
    return (names.length > 0 ? names : [{ parts: [] }]).map(({ parts, isConstructor = false }) => {
      return { words: parts, isConstructor, isLoose: false, isLiteral: true };
    });
  }
  // A tool may write one language's frames in another's form, so the file says best which compiler named it.
  const { added = "", anonymous, constructors } = (rulesOf(path) ?? rules).functions ?? {};
  const words = anonymous?.test(name) ? [] : wordsOf(name.replace(TYPE_ARGUMENTS, "").replace(added, ""));
  const isLoose = callSites !== undefined && column !== undefined;
  return [{ words, isConstructor: constructors?.test(name) ?? false, isLoose, isLiteral: false }];
}
