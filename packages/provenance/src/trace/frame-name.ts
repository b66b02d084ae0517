// Makes a runtime's name for a function comparable with an object's.
import { sourceNamesOf } from "./frame-names.ts";
import type { TraceFrame } from "./read-trace.ts";

/** What compilers add to a function's name: for its closures, its type arguments and its bridges. */
const SYNTHETIC = [
  /(?<=\w)(?:::)?<[^<>]*>$/g,
  /(?:\.(?:func|gowrap|deferwrap)?\d+|-range\d+|-fm)+$|\[\.\.\.\]/g,
  /\blambda\$(?:(?:static|null|new)\$)?|\baccess\$\d+|<(?:cl)?init>|^(?:new|get|set) /g,
];
const CONSTRUCTOR = /^new |<init>$|\blambda\$new\$/;
const ANONYMOUS =
  /^$|<(?:anonymous|computed|module|lambda|genexpr|\w+comp|static_initializer|instance_members_initializer)>$/;

export interface FrameName {
  /** Outermost first. Empty if the function has no name. */
  words: string[];
  isConstructor: boolean;
  /** V8 names a function after the property or receiver that it was called through, which its source may never say. */
  isLoose: boolean;
  /** Its words are spelt as the source's are, marks and all: `valid?`, `~Cart`. */
  isLiteral: boolean;
}

export const wordsOf = (name: string): string[] => name.match(/(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

/** The ways to read a frame's name, likeliest first. There is at least one. */
export function namesOf(frame: TraceFrame): FrameName[] {
  const literal = sourceNamesOf(frame)?.map(({ parts, isConstructor = false }) => {
    return { words: parts, isConstructor, isLoose: false, isLiteral: true };
  });
  if (literal) return literal;
  const { name = "", column } = frame;
  const plain = ANONYMOUS.test(name) ? "" : SYNTHETIC.reduce((rest, added) => rest.replace(added, ""), name);
  return [
    { words: wordsOf(plain), isConstructor: CONSTRUCTOR.test(name), isLoose: column !== undefined, isLiteral: false },
  ];
}
