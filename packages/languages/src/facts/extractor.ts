import type { Language } from "@vital/model";
import type { Grammar } from "../syntax/grammar.ts";
import { parse } from "../syntax/parse.ts";
import { FileDraft } from "./file-draft.ts";
import { Scope, type Visitors } from "./scope.ts";
import { type CommentFinder, SourceLines } from "./source-lines.ts";

interface Extraction {
  grammarFor(path: string): Grammar;
  findComment: CommentFinder;
  /** The whole file is a node of type `root`. */
  visitors: Visitors;
}

/** Makes a language's `extract`: parse, walk once, then lower what the walk put off. */
export function extractor({ grammarFor, findComment, visitors }: Extraction): Language["extract"] {
  const visitorsByType = new Map(Object.entries(visitors));
  return async (text, path, timeLimitMs) => {
    const parsed = await parse(text, grammarFor(path), timeLimitMs);
    if (!parsed) return undefined;
    const scope = Scope.ofFile(new FileDraft(path, new SourceLines(text, findComment)), visitorsByType);
    scope.visit(parsed.root);
    return { ...scope.file.finish(), isClean: parsed.damage.length === 0 };
  };
}
