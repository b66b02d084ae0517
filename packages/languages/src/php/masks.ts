import type { MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = {
  stub: "exit;",
  imports: {
    statements: ["namespace_use_declaration"],
    uses: ["name"],
    bindingsIn: (statement) => statement.descendantsOfType("namespace_use_clause"),
  },
};
