import type { Literals } from "@vital/text";
import { BLOCK, CHARACTER, quoted, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

export const literals: Literals = {
  fenceNames: ["java"],
  forms: [SLASHES, BLOCK, CHARACTER, quoted('"""'), quotedInLine('"')],
};
