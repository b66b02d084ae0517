// Turns a compiler's name for a function back into the source's.
import { replaceBrackets } from "@vital/text";
import type { Frame, Runtime } from "./frames.ts";

/** One way to read a frame's name. */
export interface SourceName {
  /** Outermost first, as the source spells them. The last may be dotted. Empty for code that has no name. */
  parts: string[];
  /** The last part is then the class. */
  isConstructor?: boolean;
}

const NAMELESS: SourceName = { parts: [] };
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** Each start of a path of nested functions, longest first: the innermost that is an object holds the frame. */
const nestedIn = (owners: string[], nested: string[]): SourceName[] =>
  nested.map((_, dropped) => ({ parts: [...owners, nested.slice(0, nested.length - dropped).join(".")] }));

function rustNames(name: string): SourceName[] {
  const plain = replaceBrackets(name, "{}").replace(/::h[\da-f]{16}$|\[[\da-f]+\]|->/g, "");
  // Brackets that start a path, or hold an `impl`, say whose method it is. Any others are type arguments.
  let owner = "";
  const path = replaceBrackets(plain, "<>", (start, end) => {
    const inside = plain.slice(start + 1, end - 1);
    if (start > 0 && !inside.startsWith("impl ")) return "";
    owner = replaceBrackets(inside, "<>").replace(/\b(?:impl|dyn|mut) /g, "");
    return "\0";
  });
  const own = wordsIn(path.slice(path.lastIndexOf("\0") + 1));
  const typeFirst = owner.includes(" for ") ? owner.split(" for ").reverse() : owner.split(" as ");
  return own.length > 0 ? typeFirst.map((type) => ({ parts: [...wordsIn(type), ...own] })) : [NAMELESS];
}

function dotnetNames(name: string): SourceName[] {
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

const OPERATOR = /\boperator ?(\(\)|\[\]|(?:new|delete)(?:\[\])?|[-+*/%^&|~!=<>,]{1,3}|(?=\()|(?<= )[\w:]+)/g;
const NATIVE_NOISE = /\(anonymous namespace\)::|"(?:[^"\\]|\\.)*"|->|\.(?:cold|part|isra|constprop|lto_priv)[.\d]*/g;
const BEFORE_LAMBDA = /::(?=\{lambda|<lambda|'lambda|\$_\d)/g;

function nativeNames(name: string): SourceName[] {
  // An operator's marks would be taken for brackets, so each is put aside.
  const operators: string[] = [];
  // The brackets of a name that was shortened no longer pair up.
  const [start = "", end] = name.split("…");
  const guarded = start
    .replace(/^[^\s`]*`(?:.* \[inlined\] )?/, "")
    .replace(OPERATOR, (_, marks: string) => `@${operators.push(`operator${marks || "()"}`) - 1}`)
    .replace(NATIVE_NOISE, "")
    .replace(BEFORE_LAMBDA, "::^");
  const bare = (["[]", "{}", "<>"] as const).reduce(
    (rest, pair) => replaceBrackets(rest, pair),
    replaceBrackets(guarded, "()", () => "()"),
  );
  // What stands before the function is its return type.
  const tokens = bare.replace(/ (?:const|volatile|&&?)(?!\w)| (?=\()/g, "").split(" ");
  const called = tokens.findLast((token) => token.includes("(")) ?? tokens.at(end === undefined ? 0 : -1) ?? "";
  const parts = (called.split("^", 1)[0] ?? "")
    .split("::")
    .map((part) => part.replace(/\(.*|^[*&]+/g, "").replace(/^@(\d+)/, (_, index) => operators[Number(index)] ?? ""))
    .filter(Boolean);
  // gdb calls a lambda just that.
  return parts.join() === "operator()" ? [{ parts }, NAMELESS] : [{ parts }];
}

function rubyNames(name: string): SourceName[] {
  const method = name.replace(/^(?:(?:block(?: \(\d+ levels\))?|rescue|ensure) in )+/, "");
  if (/^<\w|^singleton class$/.test(method)) return [NAMELESS];
  return [{ parts: method.split(/::|[#.]/).filter(Boolean) }];
}

function phpNames(name: string): SourceName[] {
  if (/\{|^(?:(?:include|require)(?:_once)?|eval)$/.test(name)) return [NAMELESS];
  const words = wordsIn(name);
  return [{ parts: name.includes("@anonymous") ? words.slice(-1) : words }];
}

const KOTLIN_ADDITIONS = /^(?:\d*|lambda(?:-\d+)?|default|access|suspendImpl|delegate|inlined|DefaultImpls)$/;

function kotlinNames(name: string): SourceName[] {
  const [type = "", method = ""] = name.split(".").slice(-2);
  const split = (text: string): string[] => text.split("$").filter((part) => !KOTLIN_ADDITIONS.test(part));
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

const READERS: Record<Runtime, (name: string) => SourceName[]> = {
  rust: rustNames,
  dotnet: dotnetNames,
  c: nativeNames,
  ruby: rubyNames,
  php: phpNames,
  kotlin: kotlinNames,
};

/** What a frame's function may be called in its source, likeliest first. Undefined if its words say it well enough. */
export function sourceNamesOf({ name, runtime }: Pick<Frame, "name" | "runtime">): SourceName[] | undefined {
  if (!runtime) return undefined;
  const names = name ? READERS[runtime](name) : [];
  return names.length > 0 ? names : [NAMELESS];
}

/** The parts of an object's name that a frame may have too. An anonymous class has only a number there. */
export const partsOfName = (name: string): string[] => name.split(".").filter((part) => !/^<\w/.test(part));

/** The parts before `last`, if the name ends with that. */
export function ownersBefore(last: string, parts: string[]): string[] | undefined {
  const count = last.split(".").length;
  const isSame = parts.slice(-count).join(".").replaceAll(" ", "") === last.replaceAll(" ", "");
  return isSame ? parts.slice(0, -count) : undefined;
}
