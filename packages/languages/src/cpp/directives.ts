// `#include` and `#define`. The parser is shown neither, so they are read from the text.
import { imported, UNKNOWN } from "@vital/model";
import { takesAnything } from "../facts/built-ins.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { directivesIn } from "../syntax/conditionals.ts";
import { SyntaxNode } from "../syntax/node.ts";
import { COMMENTS_AND_LITERALS } from "./hide-macros.ts";
import { firstOnly, functionNamed } from "./names.ts";

const ANY_CALL = takesAnything(UNKNOWN);
const CALLED = /(?<![\w.>#]|##\s*|::)[A-Za-z_]\w*(?=\s*\()/g;
const NO_CALL = /^(if|for|while|switch|return|sizeof|defined|void|int|char|__attribute__|__declspec)$/;

/** Adds a node for each. A macro with no body is only a flag. */
export function addDirectives(root: SyntaxNode, source: string): void {
  for (const { name, rest, start, end } of directivesIn(source, COMMENTS_AND_LITERALS)) {
    const offset = end - rest.length;
    const part = (type: string, from: number, length: number): SyntaxNode =>
      new SyntaxNode(type, type, offset + from, offset + from + length, source);
    const node = new SyntaxNode(`#${name}`, null, start, offset + rest.trimEnd().length, source);
    const path = name === "include" && /^(\s*)(".+?"|<.+?>)/.exec(source.slice(offset, end));
    const macro = name === "define" && /^(\s*)(\w+)(\([^)]*\)|(?=[\s\\]+[^\s\\]))/.exec(rest);
    const [, space = "", text = "", parameters = ""] = path || macro || [];
    if (!text) continue;
    node.append(part("name", space.length, text.length));
    if (parameters) node.append(part("parameters", space.length + text.length, parameters.length));
    for (const call of macro ? rest.matchAll(CALLED) : []) {
      if (call.index > space.length && !NO_CALL.test(call[0])) node.append(part("callee", call.index, call[0].length));
    }
    root.append(node);
  }
}

export const directiveVisitors: Visitors = {
  "#include"({ first }, scope): void {
    const specifier = first?.text.replaceAll("\\", "/") ?? "";
    scope.file.wildcards.push(specifier);
    scope.refer("import", () => imported(specifier));
  },
  "#define": visitMacro,
};

function visitMacro(node: SyntaxNode, scope: Scope): void {
  const [name, parameters] = [node.first as SyntaxNode, node.field("parameters")];
  const slot = scope.file.exported((parameters ? methodKey : variableKey)(name.text), firstOnly);
  const macro = scope.declare(name.text, parameters ? "function" : "constant", { whole: node, name }, slot);
  if (parameters) macro.value.declare(() => ANY_CALL);
  const [inner, own] = [scope.enter("function", macro), new Set(parameters?.text.match(/\w+/g))];
  for (const callee of node.fields("callee")) {
    if (!own.has(callee.text) && callee.text !== name.text)
      inner.call(callee, true, () => functionNamed(callee, inner));
  }
}
