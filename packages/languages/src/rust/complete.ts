// What the grammar leaves undone: it puts attributes beside their items, and does not parse what a macro is given.
import type { PartParser } from "../syntax/grammar.ts";
import { SyntaxNode } from "../syntax/node.ts";
import { contentsOf } from "./macros/contents.ts";
import { Fragments } from "./macros/fragments.ts";
import { segmentsOf } from "./paths.ts";
import { isRouteAttribute } from "./services/attributes.ts";

export const TAKES_ATTRIBUTES = /_item$|^(field_declaration|enum_variant|macro_definition|associated_type)$/;
/** Each level is parsed again. */
const MAX_NESTED_MACROS = 4;

export function complete(node: SyntaxNode, source: string, parser: PartParser, macros = 0): void {
  const isMacro = node.type === "macro_invocation";
  if (isMacro && macros < MAX_NESTED_MACROS) addContents(node, source, parser);
  if (node.child("attribute_item")) attachAttributes(node, source);
  for (const child of node.children) {
    if (child.first && child.type !== "attribute_item") complete(child, source, parser, macros + Number(isMacro));
  }
}

function attachAttributes(list: SyntaxNode, source: string): void {
  const kept: SyntaxNode[] = [];
  let attributes: SyntaxNode[] = [];
  for (const child of list.children) {
    if (child.type === "attribute_item" && child.start >= list.start) attributes.push(child);
    else {
      if (TAKES_ATTRIBUTES.test(child.type)) for (const attribute of attributes) child.append(attribute);
      // The walk for formulas passes over nodes that have no children.
      for (const attribute of child.type === "function_item" ? attributes.filter(isRouteAttribute) : [])
        attribute.append(new SyntaxNode("token_tree", null, attribute.start, attribute.end, source));
      attributes = [];
      kept.push(child);
    }
  }
  list.replaceChildren(kept);
}

function addContents(macro: SyntaxNode, source: string, parser: PartParser): void {
  const tokens = macro.child("token_tree");
  if (!tokens) return;
  const [name, fragments] = [segmentsOf(macro.first).at(-1)?.text ?? "", new Fragments(source, parser)];
  const hasBraces = source[tokens.start] === "{";
  const contents = contentsOf(name, { start: tokens.start + 1, end: tokens.end - 1 }, hasBraces, fragments);
  const [type, role] = hasBraces ? ["block", "items"] : ["arguments", "arguments"];
  // Recovery from an error may have put nodes among the tokens.
  tokens.replaceChildren([]);
  if (contents.length > 0) macro.append(fragments.node(type, role, tokens, contents));
}
