import type { Form, Literals } from "@vital/text";
import { CHARACTER, delimited, NESTED_BLOCK, other, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

/** In `$$"…"`, a template starts with two dollars. */
function stringsWith(dollars: number): Form[] {
  const mark = String.raw`\$`.repeat(dollars);
  const before = dollars > 1 ? `(?<=${mark})` : "";
  const templates = { interpolation: String.raw`${mark}(?:\{|[A-Za-z_]\w*)` };
  return [
    delimited('"', new RegExp(`${before}"""`, "y"), () => '"""(?!")', templates),
    quotedInLine('"', templates, before),
  ];
}

export const literals: Literals = {
  fenceNames: ["kotlin", "kt", "kts"],
  forms: [SLASHES, NESTED_BLOCK, CHARACTER, other("`", /`[^`\n]{1,300}`/y), ...[4, 3, 2, 1].flatMap(stringsWith)],
  bindings: { operators: new Map([["to", "sure"]]) },
};
