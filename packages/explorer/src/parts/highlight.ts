import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import { createLowlight } from "lowlight";

const highlighter = createLowlight({ go, java, python, typescript });
const LANGUAGES: [path: RegExp, language: string][] = [
  [/\.py[iw]?$/i, "python"],
  [/\.[cm]?[jt]sx?$/i, "typescript"],
  [/\.java$/i, "java"],
  [/\.go$/i, "go"],
];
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

/** The tokens of each line. They are data, so no source ever passes through HTML. */
export function highlight(text: string, path: string): Token[][] {
  const language = text.length <= MOST_CHARACTERS && LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
  const lines: Token[][] = [[]];
  for (const token of language ? tokensOf(highlighter.highlight(language, text).children) : [{ text }]) {
    for (const [index, part] of token.text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ ...token, text: part });
    }
  }
  return lines;
}
