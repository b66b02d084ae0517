// Finds the secrets in prose, in configuration, and in languages that are not parsed.
import { fencedBlocksIn } from "../markdown.ts";
import { extensionOf, type Syntax, syntaxNamed, syntaxOfPath } from "../syntax.ts";
import { delimitedIn, insertsIn, tablesIn } from "./columns.ts";
import { elementsIn } from "./elements.ts";
import type { Context } from "./judge.ts";
import { pairsIn, sectionsIn } from "./pairs.ts";
import { pemBlocksIn, shapesIn } from "./shapes.ts";
import { secretsInSource } from "./source/index.ts";
import { ANY_CODE, type Languages, type Literals } from "./source/literals.ts";
import type { Span } from "./spans.ts";

/** Part of a text that is in one syntax. */
interface Region {
  span: Span;
  syntax: Syntax;
  /** Set if it may be code. */
  literals: Literals | undefined;
}

export function secretsInText(text: string, path: string, languages: Languages, context: Context): Span[] {
  const syntax = text.startsWith("#!") ? "shell" : path ? syntaxOfPath(path, languages.all) : "prose";
  const whole: Region = { span: [0, text.length], syntax, literals: syntax === "code" || !path ? ANY_CODE : undefined };
  const byKey = (syntax === "prose" ? splitAtFences(text, whole, languages) : [whole]).flatMap((region) => {
    const [offset] = region.span;
    const found = underKeys(text.slice(...region.span), region, context);
    return found.map(([start, end]): Span => [offset + start, offset + end]);
  });
  const inColumns = /^[ct]sv$/.test(extensionOf(path)) ? delimitedIn(text, context) : [];
  return [...shapesIn(text, context), ...pemBlocksIn(text), ...inColumns, ...byKey];
}

const underKeys = (text: string, { syntax, literals }: Region, context: Context): Span[] => [
  ...pairsIn(text, syntax, context),
  ...sectionsIn(text, syntax, context),
  ...elementsIn(text, syntax === "code", context),
  ...insertsIn(text, context),
  ...(syntax === "prose" ? tablesIn(text, context) : []),
  ...(literals ? secretsInSource(text, literals, context) : []),
];

function splitAtFences(text: string, prose: Region, languages: Languages): Region[] {
  const lines = text.split("\n");
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  const startOf = (index: number): number => Math.min(starts[index] ?? Infinity, text.length);
  const regions: Region[] = [];
  let at = 0;
  for (const { first, last, language } of fencedBlocksIn(lines)) {
    const syntax = language ? syntaxNamed(language, languages.all) : "prose";
    const literals = languages.ofFence(language) ?? prose.literals;
    regions.push(
      { ...prose, span: [at, startOf(first + 1)] },
      { span: [startOf(first + 1), startOf(last)], syntax, literals },
    );
    at = startOf(last);
  }
  return [...regions, { ...prose, span: [at, text.length] }];
}
