// Questions about the shape of the tree that several visitors ask.
import type { Site } from "../facts/file-draft.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const FUNCTIONS: ReadonlySet<string> = new Set(["arrow_function", "function_expression", "generator_function"]);
const CASTS: ReadonlySet<string> = new Set([
  "parenthesized_expression",
  "as_expression",
  "satisfies_expression",
  "non_null_expression",
]);
const WRAPPERS: ReadonlySet<string> = new Set(["export_statement", "ambient_declaration", "expression_statement"]);

export const isFunction = (node: SyntaxNode | undefined): boolean => FUNCTIONS.has(node?.type ?? "");

export const isCast = (node: SyntaxNode | undefined): boolean => CASTS.has(node?.type ?? "");

export const withoutCasts = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  isCast(node) ? withoutCasts(node?.first) : node;

export const unquoted = (node: SyntaxNode): string => (node.type === "string" ? node.text.slice(1, -1) : node.text);

/** A member's name, on one line, and without `.` and `~`, which have a meaning in an id. */
export const memberName = (node: SyntaxNode): string =>
  unquoted(node).replace(/\s+/g, " ").replace(/[.~]/g, "_").slice(0, 200).toWellFormed();

/** The node with the `export` or `declare` around it. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  return node.parent && WRAPPERS.has(node.parent.type) ? statementOf(node.parent) : node;
}

export function siteOf(node: SyntaxNode, name: SyntaxNode, bodyOwner: SyntaxNode | undefined = node): Site {
  const body = bodyOwner?.field("body");
  if (!body) return { whole: statementOf(node), name, signatureEnd: node.end - 1 };
  const signatureEnd = body.text.startsWith("{") ? body.start : (bodyOwner.children.at(-2)?.end ?? body.start) - 1;
  return { whole: statementOf(node), name, signatureEnd };
}

/** The specifier of `require("…")` or `import("…")`. */
export function loadedSpecifier(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "call_expression") return undefined;
  const [callee, argument] = [node.field("function"), node.field("arguments")?.first];
  const isLoad = callee?.type === "import" || (callee?.type === "identifier" && callee.text === "require");
  return isLoad && argument?.type === "string" ? unquoted(argument) : undefined;
}

export function argumentsOf(call: SyntaxNode): readonly SyntaxNode[] {
  const list = call.field("arguments");
  // A tagged template that has type arguments is parsed as a call.
  return list?.type === "arguments" && list.text.startsWith("(") ? list.children : [];
}

export const parametersOf = (node: SyntaxNode): readonly SyntaxNode[] =>
  node.field("parameters")?.children ?? node.fields("parameter");

/** The last name of what is called. For `connect(…)(X)` it is `connect`, and for `styled(X).attrs(…)(…)`, `styled`. */
export function calledName(call: SyntaxNode): string {
  const callee = call.first;
  if (callee?.type === "identifier") return callee.text;
  if (callee?.type === "member_expression") return callee.last?.text ?? "";
  if (callee?.type !== "call_expression") return "";
  const owner = callee.first?.type === "member_expression" ? callee.first.first : undefined;
  return calledName(owner?.type === "call_expression" ? owner : callee);
}

/** What a function literal gives: its body, or what its last statement returns. */
export function resultNodeOf(literal: SyntaxNode | undefined): SyntaxNode | undefined {
  const body = isFunction(literal) ? literal?.field("body") : undefined;
  if (body?.type !== "statement_block") return withoutCasts(body);
  return body.last?.type === "return_statement" ? withoutCasts(body.last.first) : undefined;
}

/** The names of `a.b.c`; none, if it is anything else. */
export function namesOfPath(node: SyntaxNode | undefined): string[] {
  if (node?.type === "identifier" || node?.type === "this") return [node.text];
  const owner = node?.type === "member_expression" ? namesOfPath(node.first) : [];
  return owner.length > 0 ? [...owner, node?.last?.text ?? ""] : [];
}

/** A lower-case tag is an HTML element, whatever is in scope. */
export const isElementName = (name: SyntaxNode | undefined): boolean =>
  name?.type === "identifier" && /^[a-z]/.test(name.text);
