import type { BodyBounds, MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = {
  stub: "nil",
  blocks: ["body_statement"],
  // All between a method's head and its `end`, since comments may lie outside the block.
  boundsOf(block): BodyBounds {
    const method = block.parent ?? block;
    const from = (method.childForFieldName("parameters") ?? method.childForFieldName("name") ?? block).endIndex;
    return { headerEnd: from, from, to: (method.lastChild ?? block).startIndex, lastRow: method.endPosition.row };
  },
};
