import { languageOfPath, loadGrammar } from "@vital/languages";
import { getOrCreate } from "@vital/model";
import type { Node, Parser, Tree } from "web-tree-sitter";

export interface ParsedFile {
  language: string;
  text: string;
  root: Node;
}

/** Where a grammar is not named as its language is. */
const GRAMMARS: Record<string, string> = { csharp: "c_sharp" };

const parsers = new Map<string, Promise<{ parser: Parser }>>();

async function parse(text: string, grammar: string): Promise<Tree | null> {
  return (await getOrCreate(parsers, grammar, () => loadGrammar(grammar))).parser.parse(text);
}

/** The tree is freed when `read` returns, so nothing of it may be kept. */
export async function withSyntax<T>(
  { path, text }: { path: string; text: string },
  read: (file: ParsedFile) => T,
): Promise<T | undefined> {
  const language = languageOfPath(path)?.name;
  if (!language) return undefined;
  let tree = await parse(text, path.endsWith(".tsx") ? "tsx" : (GRAMMARS[language] ?? language));
  // A `.h` file may be C++.
  if (path.endsWith(".h") && tree?.rootNode.hasError) {
    tree.delete();
    tree = await parse(text, "cpp");
  }
  try {
    return tree ? read({ language, text, root: tree.rootNode }) : undefined;
  } finally {
    tree?.delete();
  }
}
