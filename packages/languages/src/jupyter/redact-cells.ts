// Each cell is redacted alone and as its own language, so that a stray quote in one cannot hide a secret in the next.
import { type Cell, cellsIn, hasSecretName, holdsCredentials, REDACTED } from "@vital/text";
import { fileNameFor } from "./kernels.ts";
import { codeOf, foreignFileOf } from "./magics.ts";

type Redact = (text: string, path: string) => string;

/** `%env NAME value` sets what `NAME=value` does. */
const SETS_VARIABLE = /^(%?(?:set_)?env[ \t]+\w+)([ \t]+)(?!=)(\S.*)/;

export function redactCells(text: string, redact: Redact): string {
  const lines = text.split("\n");
  const cells = cellsIn(lines);
  if (cells.length > 0)
    return cells.flatMap((cell) => [lines[cell.heading - 1], ...redactCell(cell, redact)]).join("\n");
  // A piece of a notebook: of its JSON, or most likely of its code.
  const piece = /^\s*(?:\{\s*)?"(?!"")/.test(text) ? redact(text, "notebook.json").split("\n") : lines;
  return redactCell({ number: 1, language: "python", heading: 0, lines: piece }, redact).join("\n");
}

function redactCell(cell: Cell, redact: Redact): string[] {
  const { language, lines } = cell;
  const redactLines = (own: string[], path: string): string[] => redact(own.join("\n"), path).split("\n");
  const foreign = foreignFileOf(cell);
  if (foreign !== undefined) {
    const bodyAt = 1 + lines.findIndex((line) => line.trim());
    const [magic, body] = [lines.slice(0, bodyAt), lines.slice(bodyAt)];
    const isOfSecrets = hasSecretName(foreign) || holdsCredentials(foreign);
    const safe = isOfSecrets
      ? body.map((line) => line.replace(/\S.*/, REDACTED))
      : redactLines(body, foreign).slice(0, body.length);
    return [...redactLines(magic, "command.sh"), ...safe];
  }
  const safe = redactLines(lines, fileNameFor(language));
  if (language === "markdown" || language === "raw") return safe;
  const code = codeOf({ ...cell, lines: safe });
  return safe.map((line, index) => {
    const at = code[index]?.commandAt;
    return at === undefined ? line : line.slice(0, at) + redactCommand(line.slice(at), redact);
  });
}

function redactCommand(command: string, redact: Redact): string {
  const [, name, space = "", value] = SETS_VARIABLE.exec(command) ?? [];
  if (name) return redactCommand(`${name}=${value}`, redact).replace("=", space);
  const [mark = ""] = /^[%!]*/.exec(command) ?? [];
  return mark + redact(command.slice(mark.length), "command.sh");
}
