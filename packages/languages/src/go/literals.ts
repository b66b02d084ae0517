import type { Literals } from "@vital/text";
import { BLOCK, CHARACTER, delimited, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

export const literals: Literals = {
  fenceNames: ["go", "golang"],
  forms: [SLASHES, BLOCK, CHARACTER, quotedInLine('"'), delimited("`", /`/y, () => "`")],
  bindings: { typeAfter: "name" },
};
