// Reads the Python in RepoExec's rows and in a model's answers.
import { distinct } from "@vital/model";
import type { Node } from "web-tree-sitter";
import { withSyntax } from "../../masks/syntax.ts";

export interface PythonFunction {
  /** From `def`, with no decorators. */
  text: string;
  /** Its signature and its docstring. */
  header: string;
  /** The identifiers below that. */
  names: string[];
}

const reading = async <T>(text: string, read: (root: Node) => T): Promise<T> =>
  (await withSyntax({ path: ".py", text }, ({ root }) => read(root))) as T;

const namesIn = (node: Node): string[] => node.descendantsOfType("identifier").map(({ text }) => text);

function describe(node: Node): PythonFunction {
  const body = node.childForFieldName("body");
  const first = body?.firstNamedChild;
  const isDoc = first?.type === "expression_statement" && first.firstChild?.type === "string";
  const headerEnd = (isDoc ? first : node.children.find(({ type }) => type === ":"))?.endIndex ?? node.endIndex;
  const header = node.text.slice(0, headerEnd - node.startIndex);
  return { text: node.text, header, names: body ? distinct(namesIn(body)) : [] };
}

/** The last of that name, as Python would have it. */
export function functionIn(code: string, name: string): Promise<PythonFunction | undefined> {
  return reading(code, (root) => {
    const named = root
      .descendantsOfType("function_definition")
      .filter((node) => node.childForFieldName("name")?.text === name);
    const node = named.findLast(({ startPosition }) => startPosition.column === 0) ?? named.at(-1);
    return node && describe(node);
  });
}

/** The names that a prompt offers, as RepoExec counts them: all in its imports, and the first of each other statement. */
export function namesOffered(prompt: string): Promise<{ imported: string[]; declared: string[] }> {
  return reading(prompt, ({ namedChildren: statements }) => {
    const isImport = ({ type }: Node): boolean => type.includes("import");
    const declarations = statements.filter((node) => !isImport(node));
    return {
      imported: statements.filter(isImport).flatMap(namesIn),
      declared: declarations.flatMap((node) => namesIn(node.childForFieldName("definition") ?? node).slice(0, 1)),
    };
  });
}

export function dedented(code: string): string {
  const margins = code.match(/^[ \t]*(?=\S)/gm) ?? [""];
  const least = margins.reduce((shortest, { length }) => Math.min(shortest, length), Infinity);
  return code.replace(new RegExp(`^[ \\t]{0,${least}}`, "gm"), "");
}
