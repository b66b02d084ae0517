// A route's annotation in a doc comment is read as the attribute that it stands for.
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Parsed } from "../../syntax/parsed.ts";

const OPENING = /^[ \t]*(?:\/\*)?\*[ \t]*@((?:\w+\\)*(?:Route|Method|Get|Post|Put|Patch|Delete))\(/gm;
const TOKEN = /"(?:[^"\n]|"")*"|\*\/|\n\s*\*(?!\/)|::|[(){}=:]/g;
const LONGEST = 2000;

/** Its arguments as PHP, up to their closing bracket. Undefined if that is missing. */
function argumentsFrom(text: string): string | undefined {
  let [code, done, depth] = ["", 0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    code += text.slice(done, index);
    done = index + token.length;
    if (token === ")") return code;
    if (token === "(" || token === "*/") return undefined;
    depth += Number(token === "{") - Number(token === "}");
    if (token.startsWith('"')) code += `'${token.slice(1, -1).replaceAll('""', '"').replace(/['\\]/g, "\\$&")}'`;
    else if (token === "=" || token === ":") code += depth > 0 ? "=>" : ":";
    else code += token === "{" ? "[" : token === "}" ? "]" : token === "::" ? token : " ";
  }
  return undefined;
}

function declarationsIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "method_declaration") return [node];
  const inner = node.children.flatMap(declarationsIn);
  return node.type === "class_declaration" ? [node, ...inner] : inner;
}

/** Adds each to the declaration below it, once the tree is walked. Each starts near where it is written, to keep its line. */
export function addAnnotations(root: SyntaxNode, text: string, parse: (source: string) => Parsed): void {
  if (!/@(\w+\\)*(Route|Get|Post|Put|Patch|Delete)\(/.test(text)) return;
  let source = "<?php ";
  for (const { 0: opening, 1: name = "", index } of text.matchAll(OPENING)) {
    const start = index + opening.length;
    const code = argumentsFrom(text.slice(start, start + LONGEST));
    if (code !== undefined) source = `${source.padEnd(start - name.length - 3)}#[${name}(${code})]`;
  }
  const made = parse(`${source} function f() {}`).root;
  const attributes = made.last?.field("attributes")?.children.flatMap(({ children }) => children) ?? [];
  made.replaceChildren([]);
  const declarations = declarationsIn(root);
  let next = 0;
  for (const attribute of attributes) {
    while ((declarations[next]?.start ?? Number.POSITIVE_INFINITY) < attribute.start) next++;
    declarations[next]?.append(attribute);
  }
}
