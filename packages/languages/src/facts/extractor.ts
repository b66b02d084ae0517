import type { Language } from "@vital/model";
import type { Grammar } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { parse } from "../syntax/parse.ts";
import { Scope, type Visitors } from "./scope.ts";
import { type CommentFinder, SourceLines } from "./source-lines.ts";

interface Extraction {
  grammarFor(path: string): Grammar;
  findComment: CommentFinder;
  visitors: Visitors;
  /** Runs once the whole file has been walked. */
  finish?(root: SyntaxNode, scope: Scope): void;
}

/** Makes a language's `extract`: parse, walk once, then lower what the walk put off. */
export function extractor({ grammarFor, findComment, visitors, finish }: Extraction): Language["extract"] {
  const visitorsByType = new Map(Object.entries(visitors));
  return async (text, path, timeLimitMs) => {
    const root = await parse(text, grammarFor(path), timeLimitMs);
    if (!root) return undefined;
    const scope = Scope.ofFile(new SourceLines(text, findComment), visitorsByType);
    scope.visitChildren(root);
    finish?.(root, scope);
    return scope.file.finish();
  };
}
