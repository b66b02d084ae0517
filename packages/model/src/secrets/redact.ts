import { fencedIn } from "../text/fences.ts";
import { extensionOf, type Syntax, syntaxNamed, syntaxOf } from "../text/syntax.ts";
import { delimitedIn, insertsIn, tablesIn } from "./columns.ts";
import { elementsIn } from "./elements.ts";
import { pairsIn, sectionsIn } from "./pairs.ts";
import { pemBlocksIn, shapesIn } from "./shapes.ts";
import { merged, type Span } from "./spans.ts";

/** Stands for a secret. Its brackets are rare, so that a line which has it can be taken for a changed one. */
export const REDACTED = "‹redacted›";

/** Values that give nothing away, and that a reader needs: where a secret comes from, or that there is none. */
const HARMLESS = new RegExp(
  `^(?:${[
    "[Tt]rue|[Ff]alse|TRUE|FALSE|[Yy]es|[Nn]o|on|off|null|NULL|nil|None|~|-|string|str|read|write|inherit",
    // A dependency's version, as of `jsonwebtoken`
    String.raw`[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}`,
    String.raw`(?:Bearer |Basic |token )?(?:\$[A-Z_][A-Z\d_]*|\$\d|\$\{[\w.]+(?::?-|:?\?[^}]*)?\}|\$\([\w.]+\)|%\w+%)`,
    String.raw`(?:Bearer |Basic |token )?\$?\{\{[\w .|()-]*\}\}|\$\(cat [\w./$-]+\)|env\(\w+\)|<[A-Za-z_ -]+>`,
  ].join("|")})$`,
);
const LONGEST_HARMLESS = 200;

export const isRedacted = (text: string): boolean => text.includes(REDACTED);

/** Replaces the secrets in LF text. Every line keeps its number. With no path, the text may be of any kind. */
export function redacted(text: string, path = ""): string {
  const syntax = text.startsWith("#!") ? "shell" : path ? syntaxOf(path) : "prose";
  const byLook = [...shapesIn(text), ...pemBlocksIn(text)];
  const inColumns = /^[ct]sv$/.test(extensionOf(path)) ? delimitedIn(text) : [];
  const byKey = stretchesOf(text, syntax).flatMap(({ span: [offset, end], syntax: own }) =>
    underKeys(text.slice(offset, end), own).map(([start, stop]): Span => [offset + start, offset + stop]),
  );
  const pieces: string[] = [];
  let at = 0;
  for (const [start, end] of merged([...byLook, ...inColumns, ...byKey].filter((span) => isTelling(text, span)))) {
    pieces.push(text.slice(at, start), text.slice(start, end).replace(/\S(?:[^\n]*\S)?/g, REDACTED));
    at = end;
  }
  return pieces.join("") + text.slice(at);
}

const underKeys = (text: string, syntax: Syntax): Span[] => [
  ...pairsIn(text, syntax),
  ...sectionsIn(text, syntax),
  ...elementsIn(text),
  ...insertsIn(text),
  ...(syntax === "prose" ? tablesIn(text) : []),
];

function isTelling(text: string, span: Span): boolean {
  const value = text.slice(...span).trim();
  return value.length > LONGEST_HARMLESS || !HARMLESS.test(value.replace(/^(["'`])(.*)\1$/, "$2") || "-");
}

/** Prose holds blocks in other syntaxes. */
function stretchesOf(text: string, syntax: Syntax): { span: Span; syntax: Syntax }[] {
  if (syntax !== "prose") return [{ span: [0, text.length], syntax }];
  const lines = text.split("\n");
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const startOf = (index: number): number => Math.min(starts[index] ?? Infinity, text.length);
  const stretches: { span: Span; syntax: Syntax }[] = [];
  let at = 0;
  for (const { first, last, language } of fencedIn(lines)) {
    const own = language ? (syntaxNamed(language) ?? "config") : "prose";
    stretches.push(
      { span: [at, startOf(first + 1)], syntax },
      { span: [startOf(first + 1), startOf(last)], syntax: own },
    );
    at = startOf(last);
  }
  return [...stretches, { span: [at, text.length], syntax }];
}
