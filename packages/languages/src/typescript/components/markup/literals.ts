import type { Form, Literals } from "@vital/text";
import { comment, quoted } from "../../../profiles/literal-forms.ts";
import { literals } from "../../literals.ts";

const HTML_COMMENT = comment("<", /<!--/y, "-->");
const SCRIPT = String.raw`(?<=<script(?:\s[^>]{0,500})?>)[^]*?(?=</script|$)`;
const BRACES = String.raw`\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}`;

/**
 * The literals of scripts, and those of markup. The value of an attribute whose name ends as `boundName` does is code,
 * and so is each `interpolation` in any other.
 */
export function markupLiterals(fenceNames: string[], boundName: string, interpolation: string): Literals {
  const attributes = ['"', "'"].flatMap((quote): Form[] => [
    quoted(quote, { escape: undefined, interpolation: `[^${quote}]+` }, `(?<=${boundName}=)`),
    quoted(quote, { escape: undefined, interpolation }, String.raw`(?<=\s[\w:-]{1,80}=)`),
  ]);
  const code = new RegExp(`${SCRIPT}|"(?<=${boundName}=")[^"]*"|'(?<=${boundName}=')[^']*'|${BRACES}`, "g");
  return {
    ...literals,
    fenceNames,
    scriptExtensions: [],
    forms: [HTML_COMMENT, ...attributes, ...literals.forms],
    withoutCode: (text) => text.replace(code, (found) => found.replace(/[^\n"'{}]/g, " ")),
  };
}
