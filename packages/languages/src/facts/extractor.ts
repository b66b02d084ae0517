import type { Language } from "@vital/model";
import { formulaFactsOf } from "../formulas/facts.ts";
import { withInlineHandlers } from "../formulas/inline-handlers.ts";
import { markContractsUsed, stubOf } from "../formulas/stubs.ts";
import type { FormulaSyntax } from "../formulas/syntax.ts";
import { VENDORED } from "../profiles/vendored-paths.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { withinLimits } from "../syntax/limits.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { parserFor } from "../syntax/parse.ts";
import type { Parsed } from "../syntax/parsed.ts";
import { FileDraft } from "./file-draft.ts";
import { Scope, type Visitors } from "./scope.ts";
import { type CommentFinder, findSlashComment, SourceLines } from "./source-lines.ts";
import type { WriteTest } from "./writes.ts";

/** Parses a file, whole or in pieces, and visits it. Says whether it had no syntax error. */
export type Walk = (code: string, parse: (source: string) => Parsed, scope: Scope) => boolean;

interface Extraction {
  grammar: Grammar;
  /** By default, it finds `//` and slash-star comments. */
  findComment?: CommentFinder;
  /** The whole file is a node of type `root`. */
  visitors: Visitors[];
  isWritten: WriteTest;
  /** By default, the file is one tree. */
  walk?: Walk;
  /** Given if the language can serve or request endpoints. */
  formulas?: FormulaSyntax;
}

const walkWhole: Walk = (code, parse, scope) => {
  const { root, errors } = parse(code);
  scope.visit(root);
  return errors.length === 0;
};

const CONFLICT_MARKER = /^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$/gm;

/** In the middle of a merge, both sides are read. A marker at the margin would end an indented block. */
const withoutConflictMarkers = (text: string): string =>
  /^<{7} /m.test(text) ? text.replace(CONFLICT_MARKER, (marker) => " ".repeat(marker.length)) : text;

/** Makes a language's `extract`: parse, walk once, then lower the expressions that the walk deferred. */
export function extractor({
  grammar,
  findComment = findSlashComment,
  visitors,
  isWritten,
  walk = walkWhole,
  formulas,
}: Extraction): Language["extract"] {
  const visitorsByType = new Map(visitors.flatMap((table) => Object.entries(table)));
  if (formulas) withInlineHandlers(visitorsByType, formulas);
  return async (text, path, timeLimitMs, wanted) => {
    const parse = await parserFor(grammar);
    return withinLimits(timeLimitMs, () => {
      const code = withoutConflictMarkers(text);
      const scope = new Scope(new FileDraft(path, new SourceLines(text, findComment), isWritten), visitorsByType);
      const trees: SyntaxNode[] = [];
      const parseAndKeep = (source: string): Parsed => {
        const parsed = parse(source);
        trees.push(parsed.root);
        return parsed;
      };
      const isClean = walk(code, parseAndKeep, scope) && code === text;
      const stub = formulas && stubOf(text);
      if (stub) markContractsUsed(scope.file);
      // What a copy of a library requests by itself is not the workspace's.
      const isOwn = !stub && !VENDORED.test(path);
      const hasFormulas = formulas && isOwn && wanted !== "objects";
      const facts = scope.file.finish(hasFormulas ? formulaFactsOf(trees, code, formulas, scope) : undefined);
      return { ...facts, ...(stub && { surface: { ...facts.surface, stub } }), isClean };
    });
  };
}
