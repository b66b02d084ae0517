// Finds the `{ … }` of a component's markup. They may hold any script, which a parser of markup must not see.
import { countStep } from "../syntax/limits.ts";

const OUTSIDE = /<!--[\s\S]*?(?:-->|$)|<(script|style)(?=[\s>])[\s\S]*?(?:<\/\1\s*>|$)|\{/g;
/** Its group is what cannot be script, and so shows that the brace was left open. */
const IN_CODE =
  /\\[\s\S]|\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\{[#:@]|<\/[\w:.-]+>)|[`{}]/g;
const IN_TEMPLATE = /\\[\s\S]|`|\$\{/g;

/** Each `{ … }` becomes `{___}`. */
export function maskBraces(text: string): string {
  let masked = "";
  OUTSIDE.lastIndex = 0;
  for (let found = OUTSIDE.exec(text); found; found = OUTSIDE.exec(text)) {
    const end = found[0] === "{" ? endOfBraces(text, found.index + 1) : undefined;
    if (end === undefined) continue;
    masked += `${text.slice(masked.length, found.index + 1)}${"_".repeat(end - found.index - 2)}}`;
    OUTSIDE.lastIndex = end;
  }
  return masked + text.slice(masked.length);
}

function endOfBraces(text: string, from: number): number | undefined {
  const open = ["{"];
  for (let at = from; ; ) {
    countStep();
    const isInTemplate = open.at(-1) === "`";
    const pattern = isInTemplate ? IN_TEMPLATE : IN_CODE;
    pattern.lastIndex = at;
    const [token, markup] = pattern.exec(text) ?? [];
    if (token === undefined || markup) return undefined;
    at = pattern.lastIndex;
    if (token === "}" || (token === "`" && isInTemplate)) open.pop();
    else if (token === "{" || token === "${" || token === "`") open.push(token);
    if (open.length === 0) return at;
  }
}
