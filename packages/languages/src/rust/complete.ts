// What the grammar leaves undone: it puts attributes beside their items, and does not parse what a macro is given.
import type { ParseCleanly } from "../syntax/grammar.ts";
import { SyntaxNode } from "../syntax/node.ts";

export const TAKES_ATTRIBUTES = /_item$|^(field_declaration|enum_variant|macro_definition|associated_type)$/;
/** These are given code to look at, and not to run. */
const QUOTING = /(^|::)(quote\w*|parse_quote\w*|stringify|cfg)$/;
/** Each level is parsed again. */
const MAX_NESTED_MACROS = 4;

export function complete(node: SyntaxNode, source: string, parse: ParseCleanly, macros = 0): void {
  const isMacro = node.type === "macro_invocation";
  if (isMacro && macros < MAX_NESTED_MACROS && !QUOTING.test(node.first?.text ?? "")) addContents(node, source, parse);
  if (node.child("attribute_item")) attachAttributes(node);
  for (const child of node.children) {
    if (child.first && child.type !== "attribute_item") complete(child, source, parse, macros + Number(isMacro));
  }
}

function attachAttributes(list: SyntaxNode): void {
  const kept: SyntaxNode[] = [];
  let attributes: SyntaxNode[] = [];
  for (const child of list.children) {
    if (child.type === "attribute_item" && child.start >= list.start) attributes.push(child);
    else {
      if (TAKES_ATTRIBUTES.test(child.type)) for (const attribute of attributes) child.append(attribute);
      attributes = [];
      kept.push(child);
    }
  }
  list.replaceChildren(kept);
}

/** Most macros take expressions, and those with braces often take items or statements. */
function addContents(macro: SyntaxNode, source: string, parse: ParseCleanly): void {
  const tokens = macro.child("token_tree");
  // With no capital, call or field, there is nothing to find.
  if (!tokens || !/[\p{Lu}(.;]/u.test(tokens.text.slice(1).replace(/"(?:[^"\\]|\\.)*"/g, ""))) return;
  const [inside, hasBraces] = [tokens.text.slice(1, -1), tokens.text.startsWith("{")];
  const contents = hasBraces
    ? parse(inside, tokens.start + 1)
    : parse(`[${inside}];`, tokens.start)?.[0]?.first?.children;
  if (!contents) return;
  const [type, role] = hasBraces ? ["block", "items"] : ["arguments", "arguments"];
  const holder = new SyntaxNode(type, role, tokens.start, tokens.end, source);
  holder.replaceChildren(contents);
  macro.append(holder);
}
