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

function grammarsOf(path: string): Grammar[] {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const endings = [/\.[^.]*\.[^.]*$/, /\.[^.]*$/].map((pattern) => pattern.exec(name)?.[0] ?? name);
  return endings.map((ending) => GRAMMARS.get(ending)).find(Boolean) ?? [];
}

/** Until it is done, and if it fails, the file's code is plain. */
export async function loadGrammarFor(path: string): Promise<void> {
  for (const grammar of grammarsOf(path)) {
    const loaded = await grammar.load().catch(() => undefined);
    if (loaded) highlighter.register(grammar.name, loaded.default);
  }
}

export function hasGrammarFor(path: string): boolean {
  const grammars = grammarsOf(path);
  return grammars.length > 0 && grammars.every(({ name }) => highlighter.listLanguages().includes(name));
}

/** A passage may start anywhere in its file, so its first script tag or else its lines tell what it starts in. */
function startsInScript(text: string): boolean {
  const tag = /<\/?script\b/.exec(text)?.[0];
  return tag ? tag.startsWith("</") : !/^[ \t]*(?:<\/?[\w!]|\{[{#:/@]|[@:#]?[\w.:-]+=["{])/m.test(text);
}

function tokensIn(text: string, [main, script]: Grammar[]): Token[] {
  const tokensAs = (grammar: Grammar | undefined, part: string): Token[] =>
    grammar ? tokensOf(highlighter.highlight(grammar.name, part).children) : [{ text: part }];
  if (!script) return tokensAs(main, text);
  const parts = text.split(/(<\/?script\b(?:"[^"]*"|[^">])*>)/);
  return parts.flatMap((part, index) => {
    const isScript = index === 0 ? startsInScript(text) : parts[index - 1]?.startsWith("<script") && index % 2 === 0;
    return tokensAs(isScript ? script : main, part);
  });
}

/** The tokens of each line. They are data, so no source ever passes through HTML. */
export function highlight(text: string, path: string): Token[][] {
  const grammars = text.length <= MOST_CHARACTERS && hasGrammarFor(path) ? grammarsOf(path) : [];
  const lines: Token[][] = [[]];
  for (const token of tokensIn(text, grammars)) {
    for (const [index, part] of token.text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ ...token, text: part });
    }
  }
  return lines;
}
