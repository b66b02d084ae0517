import type { Form, Literals } from "@vital/text";
import { CHARACTER, delimited, NESTED_BLOCK, other, quotedInLine, SLASHES } from "../profiles/literal-forms.ts";

const TEMPLATES: Partial<Form> = { interpolation: String.raw`\$\{|\$[A-Za-z_]\w*` };

export const literals: Literals = {
  fenceNames: ["kotlin", "kt", "kts"],
  forms: [
    SLASHES,
    NESTED_BLOCK,
    CHARACTER,
    other("`", /`[^`\n]{1,300}`/y),
    delimited('"', /"""/y, () => '"""(?!")', TEMPLATES),
    quotedInLine('"', TEMPLATES),
  ],
  bindings: { operators: new Map([["to", "sure"]]) },
};
