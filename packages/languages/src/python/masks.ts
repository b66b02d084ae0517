import type { BodyBounds, MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = {
  stub: "pass",
  boundsOf({ parent, firstNamedChild: first, startIndex, endIndex, endPosition }): BodyBounds {
    // The docstring stays. A comment above the first statement lies outside the block, but is part of the answer.
    const opener = first?.firstChild?.type === "string" ? first : parent?.children.find(({ type }) => type === ":");
    return { headerEnd: startIndex, from: opener?.endIndex ?? startIndex, to: endIndex, lastRow: endPosition.row };
  },
  imports: {
    statements: ["import_statement", "import_from_statement"],
    uses: ["identifier"],
    bindingsIn: (statement) => statement.childrenForFieldName("name"),
    // `import a.b` binds `a`.
    nameOf: ({ type, firstChild }) => (type === "dotted_name" ? firstChild?.text : undefined),
    // A block may not be left empty.
    replacementOf: ({ parent }) => (parent?.type === "block" ? "pass" : ""),
  },
};
