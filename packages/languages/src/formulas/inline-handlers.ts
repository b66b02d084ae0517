// A function literal that handles an endpoint is an object, named after what is written beside it.
import { type Framework, getOrCreate, hole } from "@vital/model";
import type { Scope, Visitor } from "../facts/scope.ts";
import { testTitle } from "../facts/test-titles.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf, type Reader, readerOf } from "./reader.ts";
import type { FormulaSyntax, WrittenCall } from "./syntax.ts";

/** Between an argument and its call. */
const MOST_STEPS = 4;
const MOST_WRAPPERS = 2;

export function withInlineHandlers(visitors: Map<string, Visitor>, syntax: FormulaSyntax): void {
  for (const [type, readers] of readerOf(syntax).types) {
    const visit = readers.function && visitors.get(type);
    if (visit) visitors.set(type, (node, scope) => visit(node, enterHandler(node, syntax, scope)));
  }
}

/** The scope in which to walk a function literal: that of a new object, if it is a handler. */
function enterHandler(literal: SyntaxNode, syntax: FormulaSyntax, scope: Scope): Scope {
  const reader = readerOf(syntax);
  function enter(title: string, lead: SyntaxNode, name: SyntaxNode): Scope {
    const signatureEnd = reader.types.get(literal.type)?.function?.(literal)?.body?.start;
    const site = { whole: literal, lead, name, signatureEnd };
    const inner = scope.enter("block", scope.declare(testTitle(title), "function", site, new Variable()));
    literal.scope = inner;
    return inner;
  }
  const ownTitle = syntax.handlerTitle?.(literal);
  if (ownTitle !== undefined) return enter(ownTitle, literal, literal);
  let argument = literal;
  for (let wrappers = 0; wrappers <= MOST_WRAPPERS; wrappers++) {
    const [node, call] = callAround(argument, reader) ?? [];
    const last = call?.named?.find(([name]) => /^handler$/i.test(name))?.[1] ?? call?.values.at(-1);
    if (!node || !call || !last || reader.bare(last) !== argument) return scope;
    const title = titleOf(node, call, reader);
    if (title !== undefined)
      return enter(title, call.receiver && reader.call(call.receiver) ? call.callee : node, call.callee);
    // A wrapper has its handler as its only argument.
    if (call.values.length > 1) return scope;
    argument = node;
  }
  return scope;
}

function callAround(node: SyntaxNode, reader: Reader, most = MOST_STEPS): [SyntaxNode, WrittenCall] | undefined {
  for (let outer = node.parent, steps = 0; outer && steps < most; outer = outer.parent, steps++) {
    const call = reader.call(outer);
    if (call) return [outer, call];
  }
  return undefined;
}

function titleOf(node: SyntaxNode, call: WrittenCall, reader: Reader): string | undefined {
  const name = nameOf(call);
  const rules = reader.rulesFor(name).filter(({ rule }) => rule.title);
  if (rules.length === 0) return undefined;
  let root = call.receiver;
  while (root && reader.call(root)?.receiver) root = reader.call(root)?.receiver;
  const shape = root && reader.shape(root);
  const receiver = shape?.is === "member" ? shape.name : (root?.text.slice(0, 80) ?? "");
  const earlier = call.receiver && reader.call(call.receiver);
  const written = {
    name,
    receiver,
    previous: earlier ? nameOf(earlier) : "",
    texts: textsOf(call, reader),
    nearby: () => textNear(node, call, reader),
  };
  const typeArgument = call.typeArguments?.[0]?.text;
  return rules
    .map(({ rule, framework }) =>
      rule.title?.({ ...written, typeArgument, isImported: () => importedAround(node, reader).has(framework) }),
    )
    .find((title) => title !== undefined);
}

const importedByRoot = new WeakMap<SyntaxNode, Set<Framework>>();

function importedAround(node: SyntaxNode, reader: Reader): Set<Framework> {
  if (node.parent) return importedAround(node.parent, reader);
  const imports = (): string[] => node.children.flatMap((each) => reader.types.get(each.type)?.imported?.(each) ?? []);
  return getOrCreate(importedByRoot, node, () => reader.usedBy("", imports()));
}

/** Each argument that may be a string, with holes. */
const textsOf = ({ values }: WrittenCall, reader: Reader): (string | undefined)[] =>
  values.map((value) => textOf(value, reader, 0));

function textOf(node: SyntaxNode, reader: Reader, depth: number): string | undefined {
  const shape = reader.shape(reader.bare(node));
  if (shape?.is === "name" || shape?.is === "member") return hole(shape.name);
  if (shape?.is !== "text" || depth > MOST_STEPS) return undefined;
  return shape.parts
    .map((part) => (typeof part === "string" ? part : (textOf(part, reader, depth + 1) ?? "{}")))
    .join("");
}

/** The first string of the nearest call that has one: earlier in the chain, or else around this one. */
function textNear(node: SyntaxNode, call: WrittenCall, reader: Reader): [name: string, text: string] | undefined {
  const near: WrittenCall[] = [];
  for (let link = call; link.receiver && near.length < 8; near.push(link)) {
    const earlier = reader.call(link.receiver);
    if (!earlier) break;
    link = earlier;
  }
  for (let outer = callAround(node, reader, 8); outer && near.length < 12; outer = callAround(outer[0], reader, 8))
    near.push(outer[1]);
  for (const each of near) {
    const [text] = textsOf(each, reader);
    if (text !== undefined && !/^\{[^/]*\}$/.test(text)) return [nameOf(each), text];
  }
  return undefined;
}
