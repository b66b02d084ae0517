// Finds the secrets in prose, in configuration, and in languages that are not parsed.
import { fencedIn } from "../fences.ts";
import { extensionOf, type Syntax, syntaxNamed, syntaxOf } from "../syntax.ts";
import { delimitedIn, insertsIn, tablesIn } from "./columns.ts";
import { elementsIn } from "./elements.ts";
import { pairsIn, sectionsIn } from "./pairs.ts";
import { pemBlocksIn, shapesIn } from "./shapes.ts";
import { ANY_CODE, type Dialect, dialectNamed } from "./source/dialects.ts";
import { secretsInSource } from "./source/index.ts";
import type { Span } from "./spans.ts";

interface Stretch {
  span: Span;
  syntax: Syntax;
  /** Set if it may be code. */
  dialect: Dialect | undefined;
}

export function secretsInText(text: string, path: string, isOfLabels: boolean): Span[] {
  const syntax = text.startsWith("#!") ? "shell" : path ? syntaxOf(path) : "prose";
  const byLook = [...shapesIn(text), ...pemBlocksIn(text)];
  const inColumns = /^[ct]sv$/.test(extensionOf(path)) ? delimitedIn(text) : [];
  const dialect = syntax === "code" || !path ? ANY_CODE : undefined;
  const byKey = stretchesOf(text, syntax, dialect).flatMap((stretch) => {
    const [offset] = stretch.span;
    const found = underKeys(text.slice(...stretch.span), stretch, isOfLabels);
    return found.map(([start, end]): Span => [offset + start, offset + end]);
  });
  return [...byLook, ...inColumns, ...byKey];
}

const underKeys = (text: string, { syntax, dialect }: Stretch, isOfLabels: boolean): Span[] => [
  ...pairsIn(text, syntax, isOfLabels),
  ...sectionsIn(text, syntax, isOfLabels),
  ...elementsIn(text, syntax === "code", isOfLabels),
  ...insertsIn(text),
  ...(syntax === "prose" ? tablesIn(text) : []),
  ...(dialect ? secretsInSource(text, dialect, isOfLabels) : []),
];

/** Prose holds blocks in other syntaxes. */
function stretchesOf(text: string, syntax: Syntax, dialect: Dialect | undefined): Stretch[] {
  if (syntax !== "prose") return [{ span: [0, text.length], syntax, dialect }];
  const lines = text.split("\n");
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const startOf = (index: number): number => Math.min(starts[index] ?? Infinity, text.length);
  const stretches: Stretch[] = [];
  let at = 0;
  for (const { first, last, language } of fencedIn(lines)) {
    const own = language ? (syntaxNamed(language) ?? "config") : "prose";
    stretches.push(
      { span: [at, startOf(first + 1)], syntax, dialect },
      { span: [startOf(first + 1), startOf(last)], syntax: own, dialect: dialectNamed(language) ?? dialect },
    );
    at = startOf(last);
  }
  return [...stretches, { span: [at, text.length], syntax, dialect }];
}
