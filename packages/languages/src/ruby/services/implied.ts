// What the code around a call says of it, where a library's little language leaves that out of the arguments.
import { cachedPer } from "../../facts/caches.ts";
import { scopeAt, type WrittenBinding, type WrittenEntry } from "../../formulas/syntax.ts";
import { SyntaxNode } from "../../syntax/node.ts";
import { describedAround } from "../frameworks/specs.ts";
import { argumentsOf, optionOf, wordOf, wordsOf } from "../syntax.ts";

/** The names of implied arguments. No keyword can have these. */
export const IMPLIED = {
  /** The first argument, if it is a symbol. In a route or a test, that names an action and not a path. */
  symbol: "first symbol",
  /** The class that a spec describes. */
  described: "described class",
  /** For a routing concern: one of the calls that use it. */
  user: "used by",
};

/** Stand in for imports, in a file that names no library. */
export const SHOWN = { routes: "routes.draw", handlers: "verb.block" };

/** The type of a node that is made here, whose value is any of its children's. */
export const CHOICE = "choice";

const VERBS: ReadonlySet<string> = new Set(["get", "post", "put", "patch", "delete", "head", "options", "match"]);
const CLASS_SETTINGS: ReadonlySet<string> = new Set(["base_uri", "prefix", "version"]);

const concernsOf = (call: SyntaxNode): string[] =>
  wordsOf(call.first?.text === "concerns" ? argumentsOf(call) : [optionOf(call, "concerns")]).map(({ text }) => text);

const usersIn = cachedPer((root: SyntaxNode): SyntaxNode[] => {
  const below = (node: SyntaxNode): SyntaxNode[] => [
    ...(node.type === "call" && concernsOf(node).length > 0 ? [node] : []),
    ...node.children.flatMap(below),
  ];
  return below(root);
});

const rootOf = (node: SyntaxNode): SyntaxNode => (node.parent ? rootOf(node.parent) : node);

const usersOf = cachedPer((concern: SyntaxNode): SyntaxNode => {
  const name = wordOf(argumentsOf(concern)[0])?.text ?? "";
  const choice = new SyntaxNode(CHOICE, null, 0, 0, "");
  choice.children = usersIn(rootOf(concern)).filter((user) => concernsOf(user).includes(name));
  return choice;
});

/** Takes a call that has no receiver. */
export function impliedBy(call: SyntaxNode, name: string): WrittenEntry[] | undefined {
  if (name === "concern") return [[IMPLIED.user, usersOf(call)]];
  const [first] = VERBS.has(name) ? argumentsOf(call) : [];
  if (!first || !/symbol$|^string$/.test(first.type)) return undefined;
  const scope = scopeAt(call);
  const described = scope && describedAround(scope);
  const entries: WrittenEntry[] = first.type === "string" ? [] : [[IMPLIED.symbol, first]];
  return described?.text.endsWith("Controller") ? [...entries, [IMPLIED.described, described]] : entries;
}

export function libraryShownBy(call: SyntaxNode, name: string): string | undefined {
  if (!call.field("block")) return undefined;
  if (call.first?.role === "method") return VERBS.has(name) ? SHOWN.handlers : undefined;
  return /^(draw|append|prepend)$/.test(name) && call.first?.last?.text === "routes" ? SHOWN.routes : undefined;
}

/** A call such as `base_uri "…"` sets a field that subclasses inherit. A version may be sent in a header instead. */
export function classSettingOf(call: SyntaxNode, name: SyntaxNode): WrittenBinding[] | undefined {
  if (!CLASS_SETTINGS.has(name.text) || call.field("block")) return undefined;
  const [value] = argumentsOf(call);
  const isInPath = (wordOf(optionOf(call, "using"))?.text ?? "path") === "path";
  return value && isInPath ? [{ target: name, name: name.text, value, memberOf: "type" }] : undefined;
}
