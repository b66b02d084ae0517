import type { MaskRules } from "../profiles/mask-rules.ts";

/** By convention, the last part of its path, without a version or a `go-`. */
const packageName = (quotedPath: string): string =>
  quotedPath.replace(/([./]v\d+)?"$/, "").replace(/^.*["/](go-)?/, "");

export const masks: MaskRules = {
  stub: "panic(0)",
  imports: {
    statements: ["import_declaration"],
    uses: ["identifier", "type_identifier", "package_identifier"],
    bindingsIn: (statement) => statement.descendantsOfType("import_spec"),
    nameOf: (binding) => binding.childForFieldName("name")?.text ?? packageName(binding.text),
  },
};
