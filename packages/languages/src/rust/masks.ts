import type { Node } from "web-tree-sitter";
import type { MaskRules } from "../profiles/mask-rules.ts";

/** The ends of a `use` tree. */
function leavesOf(node: Node | null): Node[] {
  if (node?.type === "scoped_use_list") return leavesOf(node.childForFieldName("list"));
  return node?.type === "use_list" ? node.namedChildren.flatMap(leavesOf) : node ? [node] : [];
}

export const masks: MaskRules = {
  stub: "loop {}",
  imports: {
    statements: ["use_declaration"],
    uses: ["identifier", "type_identifier"],
    // A `pub use` is an export, which other files need.
    bindingsIn: (statement) =>
      statement.firstChild?.type === "visibility_modifier" ? [] : leavesOf(statement.childForFieldName("argument")),
  },
};
