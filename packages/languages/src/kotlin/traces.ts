import { capturedBy, NAMELESS } from "../profiles/trace-helpers.ts";
import type { SourceName, TraceRules } from "../profiles/trace-rules.ts";

const ADDED = /^(?:\d*|lambda(?:-\d+)?|default|access|suspendImpl|delegate|inlined|DefaultImpls)$/;

/** Each start of a path of nested functions, longest first: the innermost that is an object holds the frame. */
const nestedIn = (owners: string[], nested: string[]): SourceName[] =>
  nested.map((_, dropped) => ({ parts: [...owners, nested.slice(0, nested.length - dropped).join(".")] }));

function demangle(name: string): SourceName[] {
  const [type = "", method = ""] = name.split(".").slice(-2);
  const split = (text: string): string[] => text.split("$").filter((part) => !ADDED.test(part));
  // A file's top level is compiled to `FileKt`, and a lambda to a class that is named after its function.
  const types = split(type).filter((part, index) => index > 0 || !part.endsWith("Kt"));
  const firstFunction = types.findIndex((part) => !/^\p{Lu}/u.test(part));
  const owners = firstFunction < 0 ? types : types.slice(0, firstFunction);
  const around = types.slice(owners.length);
  if (/^(?:<(?:cl)?init>|_init_)/.test(method) && around.length === 0)
    return [{ parts: owners, isConstructor: true }, NAMELESS];
  // What takes a value class has a hash after a hyphen.
  const nested = [...around, ...split(method).map((part) => part.replace(/-[\w-]{4,7}$|_delegate$/, ""))];
  const [, initial, rest] = /^[gs]et(\p{Lu})(.*)/u.exec(nested[0] ?? "") ?? [];
  const properties = initial ? [initial.toLowerCase(), initial, `is${initial}`].map((start) => start + rest) : [];
  const names = [...nestedIn(owners, nested), ...properties.flatMap((property) => nestedIn(owners, [property]))];
  // `Cart$1` is a lambda in an initialiser.
  return around.length === 0 && /\$\d+$/.test(type) ? [NAMELESS] : names;
}

/** Its frames have the JVM's forms, which Java's rules read. */
export const traces: TraceRules = {
  ownFiles: /\.kts?$/,
  functions: { demangle, inlinesPastEnd: true },
  paths: { packageLine: /^package ([\w.]+)/ },
  typed: { namespacesOf: capturedBy(/^[ \t]*package\s+([\w.]+)/gm) },
};
