import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import { createLowlight, type LanguageFn } from "lowlight";

const highlighter = createLowlight({ go, java, python, typescript });

/** Those that are loaded apart would nearly double the page's script, and a user needs few of them. */
const LANGUAGES: [path: RegExp, language: string, load?: () => Promise<{ default: LanguageFn }>][] = [
  [/\.py[iw]?$/i, "python"],
  [/\.[cm]?[jt]sx?$/i, "typescript"],
  [/\.java$/i, "java"],
  [/\.go$/i, "go"],
  [/\.rs$/i, "rust", () => import("highlight.js/lib/languages/rust")],
  [/\.cs$/i, "csharp", () => import("highlight.js/lib/languages/csharp")],
  [/\.c$/i, "c", () => import("highlight.js/lib/languages/c")],
  [/\.(h|[ch](pp|xx|\+\+)|cc|hh|inl|[it]pp)$/i, "cpp", () => import("highlight.js/lib/languages/cpp")],
  [/\.(rb|rake|gemspec|ru)$|(^|\/)(Rake|Gem)file$/i, "ruby", () => import("highlight.js/lib/languages/ruby")],
  [/\.(php|phtml)$/i, "php", () => import("highlight.js/lib/languages/php")],
  [/\.kts?$/i, "kotlin", () => import("highlight.js/lib/languages/kotlin")],
  [/\.(mdx?|markdown)$/i, "markdown", () => import("highlight.js/lib/languages/markdown")],
  [/\.ya?ml$/i, "yaml", () => import("highlight.js/lib/languages/yaml")],
  [/\.(toml|ini|cfg)$/i, "ini", () => import("highlight.js/lib/languages/ini")],
  [/\.json[c5]?$/i, "json", () => import("highlight.js/lib/languages/json")],
  [/\.sql$/i, "sql", () => import("highlight.js/lib/languages/sql")],
  [/\.(ba|z|k)?sh$/i, "bash", () => import("highlight.js/lib/languages/bash")],
  [/\.proto$/i, "protobuf", () => import("highlight.js/lib/languages/protobuf")],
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

const languageOf = (path: string): (typeof LANGUAGES)[number] | undefined =>
  LANGUAGES.find(([pattern]) => pattern.test(path));

/** Until it is done, and if it fails, the file's code is plain. */
export async function loadGrammarFor(path: string): Promise<void> {
  const [, language = "", load] = languageOf(path) ?? [];
  const grammar = hasGrammarFor(path) ? undefined : await load?.().catch(() => undefined);
  if (grammar) highlighter.register(language, grammar.default);
}

export const hasGrammarFor = (path: string): boolean =>
  highlighter.listLanguages().includes(languageOf(path)?.[1] ?? "");

/** The tokens of each line. They are data, so no source ever passes through HTML. */
export function highlight(text: string, path: string): Token[][] {
  const language = text.length <= MOST_CHARACTERS && hasGrammarFor(path) && languageOf(path)?.[1];
  const lines: Token[][] = [[]];
  for (const token of language ? tokensOf(highlighter.highlight(language, text).children) : [{ text }]) {
    for (const [index, part] of token.text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ ...token, text: part });
    }
  }
  return lines;
}
