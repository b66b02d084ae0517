import type { MaskRules } from "../profiles/mask-rules.ts";

export const cppMasks: MaskRules = { stub: "throw 0;" };

export const cMasks: MaskRules = {
  stub: "for (;;);",
  // A `.h` file may be C++.
  grammarsFor: (path) => (path.endsWith(".h") ? ["c", "cpp"] : ["c"]),
};
