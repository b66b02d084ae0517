import { createLowlight } from "lowlight";
import { GRAMMARS, type Grammar } from "./grammars.js";

const highlighter = createLowlight();

/** More would hold up the page. */
const MOST_CHARACTERS = 150_000;

type Tree = ReturnType<typeof highlighter.highlight>["children"];

export interface Token {
  text: string;
  style?: string;
}

function tokensOf(tree: Tree, style?: string): Token[] {
  return tree.flatMap((node) => {
    if (node.type === "element") return tokensOf(node.children, [node.properties.className].flat().join(" "));
    return node.type === "text" ? { text: node.value, style } : [];
  });
}

function grammarOf(path: string): Grammar | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  return GRAMMARS.get(name.slice(Math.max(0, name.lastIndexOf("."))));
}

/** Until it is done, and if it fails, the file's code is plain. */
export async function loadGrammarFor(path: string): Promise<void> {
  const grammar = grammarOf(path);
  const loaded = await grammar?.load().catch(() => undefined);
  if (grammar && loaded) highlighter.register(grammar.name, loaded.default);
}

export const hasGrammarFor = (path: string): boolean =>
  highlighter.listLanguages().includes(grammarOf(path)?.name ?? "");

/** The tokens of each line. They are data, so no source ever passes through HTML. */
export function highlight(text: string, path: string): Token[][] {
  const language = text.length <= MOST_CHARACTERS && hasGrammarFor(path) && grammarOf(path)?.name;
  const lines: Token[][] = [[]];
  for (const token of language ? tokensOf(highlighter.highlight(language, text).children) : [{ text }]) {
    for (const [index, part] of token.text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ ...token, text: part });
    }
  }
  return lines;
}
