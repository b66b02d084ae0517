import { languageOfPath, loadGrammar } from "@vital/languages";
import { getOrCreate } from "@vital/model";
import type { Node, Parser } from "web-tree-sitter";

export interface ParsedFile {
  language: string;
  text: string;
  root: Node;
}

const parsers = new Map<string, Promise<{ parser: Parser }>>();

/** The tree is freed when `read` returns, so nothing of it may be kept. */
export async function withSyntax<T>(
  { path, text }: { path: string; text: string },
  read: (file: ParsedFile) => T,
): Promise<T | undefined> {
  const language = languageOfPath(path)?.name;
  if (!language) return undefined;
  const grammar = path.endsWith(".tsx") ? "tsx" : language;
  const tree = (await getOrCreate(parsers, grammar, () => loadGrammar(grammar))).parser.parse(text);
  try {
    return tree ? read({ language, text, root: tree.rootNode }) : undefined;
  } finally {
    tree?.delete();
  }
}
