// Finds the `{ … }` of a component's markup. They may hold any script, which a parser of markup must not see.

const OUTSIDE = /<!--[\s\S]*?(?:-->|$)|<(script|style)(?=[\s>])[\s\S]*?(?:<\/\1\s*>|$)|\{/g;
/** Its group is what cannot be script, and so shows that the brace was left open. */
const IN_CODE =
  /\\[\s\S]|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\{[#:@]|<\/[\w:.-]+>)|[`{}]/g;
const IN_TEMPLATE = /\\[\s\S]|`|\$\{/g;
/** Each may cost a scan of the remaining text. */
const MOST_UNCLOSED = 20;

/** Each `{ … }` becomes `{___}`. */
export function maskBraces(text: string): string {
  let [masked, unclosed] = ["", 0];
  OUTSIDE.lastIndex = 0;
  for (let found = OUTSIDE.exec(text); found && unclosed < MOST_UNCLOSED; found = OUTSIDE.exec(text)) {
    if (found[0] !== "{") continue;
    const end = endOfBraces(text, found.index + 1);
    if (end === undefined) {
      unclosed++;
      continue;
    }
    masked += `${text.slice(masked.length, found.index + 1)}${"_".repeat(end - found.index - 2)}}`;
    OUTSIDE.lastIndex = end;
  }
  return masked + text.slice(masked.length);
}

function endOfBraces(text: string, from: number): number | undefined {
  const open = ["{"];
  for (let at = from; ; ) {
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
