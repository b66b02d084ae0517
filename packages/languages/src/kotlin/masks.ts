import type { MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = {
  stub: "throw null!!",
  imports: {
    statements: ["import"],
    uses: ["identifier"],
    // The keyword is a node of the same type.
    bindingsIn: (statement) => (statement.isNamed ? [statement] : []),
  },
};
