import { loadGrammar } from "@vital/languages";
import { type MaskRules, profileOf } from "@vital/languages/profiles";
import { getOrCreate } from "@vital/model";
import type { Node, Parser, Tree } from "web-tree-sitter";

export interface ParsedFile {
  rules: MaskRules;
  text: string;
  root: Node;
}

const parsers = new Map<string, Promise<{ parser: Parser }>>();

/** With the first grammar that finds no error, or else the last. */
async function parse(text: string, [grammar = "", ...others]: string[]): Promise<Tree | null> {
  const tree = (await getOrCreate(parsers, grammar, () => loadGrammar(grammar))).parser.parse(text);
  if (others.length === 0 || !tree?.rootNode.hasError) return tree;
  tree.delete();
  return parse(text, others);
}

/** The tree is freed when `read` returns, so nothing of it may be kept. */
export async function withSyntax<T>(
  { path, text }: { path: string; text: string },
  read: (file: ParsedFile) => T,
): Promise<T | undefined> {
  const profile = profileOf(path);
  if (!profile) return undefined;
  const rules = (await profile.loadMasks?.()) ?? {};
  const tree = await parse(text, rules.grammarsFor?.(path) ?? Object.keys(profile.grammars).slice(0, 1));
  try {
    return tree ? read({ rules, text, root: tree.rootNode }) : undefined;
  } finally {
    tree?.delete();
  }
}
