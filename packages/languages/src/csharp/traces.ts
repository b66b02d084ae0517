import { replaceBrackets } from "@vital/text";
import { capturedBy, NAMELESS, wordsIn } from "../profiles/trace-helpers.ts";
import type { SourceName, TraceRules } from "../profiles/trace-rules.ts";

const CALL = String.raw`(?<name>[^\s(]+ ?\([^()]*\))(?:\+\w+\(\))?`;
/** Its "at", "in" and "line" are in the user's language. */
const DOTNET_FRAME = new RegExp(
  String.raw`(?<=\p{L} )${CALL} \p{L}+ (?<path>(?:[A-Za-z]:)?[^:]+\.(?:cs|cshtml|razor|vb|fs)):\p{L}+ (?<line>\d+)`,
  "gu",
);
/** Also Unity's. */
const MONO_FRAME = new RegExp(
  String.raw`(?<!\S)${CALL} (?:\[0x\w+\] in|\(at) (?<path>(?:[A-Za-z]:)?[^:]+\.cs):(?<line>\d+)`,
  "g",
);
/** A parameter is a type and a name. The JVM has other things between its brackets. */
const FUNCTION =
  /(?:^|\s)at (?<name>[A-Z<][^\s(.]*\.[^\s(]+(?:\((?!Native Method|Unknown Source)(?:[^():]* \w+)?\)| \([^():]*\)(?= \[0x)))/;

function demangle(name: string): SourceName[] {
  const plain = replaceBrackets(name.split("(", 1)[0] ?? "", "[]").replace(/`\d+|(?<=\w)<[^<>]*>/g, "");
  // A lambda, a state machine or a local function is named after its method: `<Pay>b__0`, `<Pay>g__Check|1_0`.
  const [, method, isTopLevel] = /<([\w.-]+)>(\$?)/.exec(plain) ?? [];
  const words = wordsIn(plain.split("<", 1)[0] ?? "");
  const [owners, own] = plain.includes("<")
    ? [words, wordsIn(method ?? "").at(-1)]
    : [words.slice(0, -1), words.at(-1)];
  const inner = /g__(\w+)\|/.exec(plain)?.[1];
  const inners = inner ? [{ parts: [...owners, inner] }] : [];
  // `<Main>$` is a file's top-level statements.
  if (own === undefined || isTopLevel) return [...inners, NAMELESS];
  if (/^c?ctor$/.test(own)) return [...inners, { parts: owners, isConstructor: true }];
  const accessed = /^(?:get|set|add|remove)_(.+)/.exec(own)?.[1];
  const member = accessed === "Item" ? [accessed, "this"] : (accessed ?? []);
  const hasNoName = /^(?:op_|Finalize$)/.test(own);
  const names = [own, member].flat().map((last) => ({ parts: [...owners, last] }));
  return [...inners, ...names, ...(hasNoName ? [NAMELESS] : [])];
}

/** .NET spells types its own way, but has the source's names for parameters. A lambda's are not its method's. */
function parameterNames(name: string): string[] | undefined {
  if (name.includes("<")) return undefined;
  const parameters = replaceBrackets(/\(([^()]*)\)$/.exec(name)?.[1] ?? "", "[]").split(",");
  return parameters.filter(Boolean).map((parameter) => parameter.split(/[ .]/).at(-1) ?? "");
}

export const traces: TraceRules = {
  frames: [DOTNET_FRAME, MONO_FRAME, { pattern: FUNCTION, precedence: "nameOnly" }],
  functions: { demangle, parameterNames },
  typed: { namespacesOf: capturedBy(/^[ \t]*namespace\s+([\w.]+)/gm), relativeQualifiers: ["global"] },
};
