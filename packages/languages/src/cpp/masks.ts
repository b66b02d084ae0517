import type { MaskRules } from "../profiles/mask-rules.ts";

export const cppMasks: MaskRules = { stub: "throw 0;", blocks: ["compound_statement"] };

export const cMasks: MaskRules = {
  ...cppMasks,
  stub: "for (;;);",
  // A `.h` file may be C++.
  grammarsFor: (path) => (path.endsWith(".h") ? ["c", "cpp"] : ["c"]),
};
