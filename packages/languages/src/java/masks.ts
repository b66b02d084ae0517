import type { MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = {
  stub: "throw null;",
  blocks: ["block", "constructor_body"],
  imports: {
    statements: ["import_declaration"],
    uses: ["identifier", "type_identifier"],
    bindingsIn: ({ children }) =>
      children.filter(({ type, nextSibling }) => type === "scoped_identifier" && nextSibling?.type === ";"),
  },
};
