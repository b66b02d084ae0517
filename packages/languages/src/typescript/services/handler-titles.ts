// Names for the function literals that handle a route, and are not simply a call's last argument.
import { verbIn } from "../../formulas/rules.ts";
import { isVerb, ROUTER } from "../../formulas/words.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentsOf, calledName, namesOfPath, unquoted } from "../nodes.ts";

const textOf = (node: SyntaxNode | undefined): string | undefined =>
  node?.type === "string" ? unquoted(node) : undefined;

const entryOf = (options: SyntaxNode | undefined, key: RegExp): SyntaxNode | undefined =>
  options?.children.find((pair) => pair.type === "pair" && key.test(pair.first?.text ?? ""))?.last;

function titleOfOptions(options: SyntaxNode | undefined): string | undefined {
  const [method, path] = [entryOf(options, /^method$/), textOf(entryOf(options, /^(url|path)$/))];
  return method && path?.startsWith("/") ? `${verbIn(textOf(method) ?? "") || "ANY"} ${path}` : undefined;
}

function titleOfCall(call: SyntaxNode | undefined): string | undefined {
  const [name, path] = call ? [calledName(call), textOf(argumentsOf(call)[0])] : [""];
  return isVerb(name) && path?.startsWith("/") ? `${name.toUpperCase()} ${path}` : undefined;
}

/** Whether a chain of calls starts at a router, rather than at a client that takes a callback. */
function isOnRouter(call: SyntaxNode): boolean {
  let root = call;
  while (root.first && /^(call|member)_expression$/.test(root.type)) root = root.first;
  return root.type === "new_expression" || ROUTER.test(namesOfPath(root)[0] ?? "");
}

export function handlerTitle(literal: SyntaxNode): string | undefined {
  const { parent } = literal;
  if (parent?.type === "arguments") {
    const call = parent.children[1] === literal ? parent.parent : undefined;
    if (!call) return undefined;
    const name = calledName(call);
    if (name === "openapi")
      return titleOfOptions(
        parent.first?.type === "object" ? parent.first : parent.first && argumentsOf(parent.first)[0],
      );
    if (parent.children.length !== 3 || parent.last?.type !== "object") return undefined;
    if (name === "Worker" || name === "consume") return textOf(parent.first) && `topic ${textOf(parent.first)}`;
    return isOnRouter(call) ? titleOfCall(call) : undefined;
  }
  const entry = parent?.type === "pair" ? parent : literal;
  const options = entry.parent;
  if (options?.type !== "object" || entry.first?.text !== "handler") return undefined;
  return titleOfOptions(options) ?? titleOfOptions(options.parent?.parent) ?? titleOfCall(options.parent?.parent);
}
