import type { Node } from "web-tree-sitter";
import type { MaskRules } from "../profiles/mask-rules.ts";

export const javascriptMasks: MaskRules = {
  stub: "throw 0;",
  imports: {
    statements: ["import_statement"],
    uses: ["identifier", "type_identifier", "shorthand_property_identifier"],
    bindingsIn(statement): Node[] {
      const clause = statement.children.find(({ type }) => type === "import_clause");
      const defaults = clause?.children.filter(({ type }) => type === "identifier") ?? [];
      return [...statement.descendantsOfType(["import_specifier", "namespace_import"]), ...defaults];
    },
  },
};

export const typescriptMasks: MaskRules = {
  ...javascriptMasks,
  grammarsFor: (path) => [path.endsWith(".tsx") ? "tsx" : "typescript"],
};
