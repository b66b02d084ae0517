// A file that holds one component: its scripts, its markup and its styles.
import type { ObjectDraft } from "../../../facts/object-draft.ts";
import type { Scope } from "../../../facts/scope.ts";
import type { Grammar } from "../../../syntax/grammar.ts";
import { type Span, SyntaxNode } from "../../../syntax/node.ts";
import type { Parsed } from "../../../syntax/parsed.ts";
import { blanked } from "../../../syntax/rewrite.ts";
import { readDocComments } from "../../doc-comments.ts";
import { javascriptGrammar, tsxGrammar, typescriptGrammar } from "../../grammars.ts";
import { componentNameOf } from "../component-names.ts";
import { PROPS } from "../props.ts";
import { attributeOf, type Element, type Markup, type MarkupSyntax, parseMarkup, partOf, wholeOf } from "./parse.ts";

/** The member of a component that holds what one of its slots is given. */
export const slotKey = (name = "default"): string => `<slot ${name}>`;

const DECLARATION = /(?:_declaration|_signature)$|^(?:import|export)_statement$|^(?:internal_)?module$/;

export const topElements = ({ nodes }: Markup, name: string): Element[] =>
  nodes.flatMap((node) => (node.is === "element" && node.name.text === name ? node : []));

/** Markup that is left open would swallow the scripts below it, so those are then read apart. */
export function parseComponent(text: string, syntax: MarkupSyntax): Markup {
  const parseRange = (start: number, end: number): Markup =>
    parseMarkup(partOf(wholeOf(text), start, end), { ...syntax, masked: syntax.masked.slice(start, end) });
  const whole = parseRange(0, text.length);
  const cut = syntax.masked.search(/^<script[\s>]/m);
  const last = whole.nodes.at(-1);
  const isOpen = whole.hasErrors || (last?.is === "element" && last.content.end === last.end && last.end > cut);
  if (cut <= 0 || !isOpen || topElements(whole, "script").length > 0) return whole;
  const halves = [parseRange(0, cut), parseRange(cut, text.length)];
  return { nodes: halves.flatMap(({ nodes }) => nodes), hasErrors: halves.some(({ hasErrors }) => hasErrors) };
}

export function grammarOf(scripts: Element[]): Grammar {
  const langs = scripts.map((script) => attributeOf(script, "lang")?.value?.text ?? "");
  if (langs.includes("tsx")) return tsxGrammar;
  return langs.some((lang) => lang.startsWith("t")) ? typescriptGrammar : javascriptGrammar;
}

/** Parses the scripts as one. Their statements are left to the caller, and only their comments are read here. */
export function parseScripts(
  source: string,
  scripts: Element[],
  parse: (code: string) => Parsed,
  scope: Scope,
): Parsed {
  const code = scriptsOnly(source, scripts);
  if (grammarOf(scripts) === javascriptGrammar) readDocComments({ text: code, start: 0 }, scope);
  return parse(code);
}

/** The file with nothing but its scripts, each at its own offset. */
function scriptsOnly(text: string, scripts: Element[]): string {
  let code = "";
  for (const { content } of scripts) {
    code += blanked(text.slice(code.length, content.start)) + text.slice(content.start, content.end);
    if (text[content.end] === "<") code += ";";
  }
  return code;
}

export const statementsIn = (root: SyntaxNode, { content }: Element): SyntaxNode[] =>
  root.children.filter(({ start }) => content.start <= start && start < content.end);

/** The component spans its markup and scripts, and is the file's default export. Styles are left to the module. */
export function declareComponent(
  parts: Span[],
  root: SyntaxNode,
  scope: Scope,
  kind: "function" | "class" = "function",
): ObjectDraft {
  const { file } = scope;
  const [start, end] = [parts[0]?.start ?? 0, parts.at(-1)?.end ?? 0];
  const whole = new SyntaxNode("component", null, start, end, "");
  const name = componentNameOf(file.path);
  const isTaken = kind === "function" && root.children.some((statement) => declares(statement, name));
  const component = file.addObject(name && !isTaken ? name : "default", kind, file.module, { whole, name: whole });
  component.member(PROPS);
  file.exported("default").declare(() => component.expression);
  return component;
}

function declares(node: SyntaxNode, name: string): boolean {
  if (node.field("name")) return node.field("name")?.text === name;
  return (
    node.type !== "import_statement" &&
    DECLARATION.test(node.type) &&
    node.children.some((child) => declares(child, name))
  );
}

/**
 * Walks a statement that runs for each instance of a component. What it declares is an object of the file, with a plain
 * name. The names that it unpacks are only locals, so that a call of one leads to the function that it holds.
 */
export function visitSetup(statement: SyntaxNode, component: ObjectDraft, scope: Scope): void {
  const unpacks = statement.childrenOfType("variable_declarator").some(({ first }) => first?.type !== "identifier");
  if (DECLARATION.test(statement.type) && !unpacks) return scope.visit(statement);
  const inner = scope.enter("function", component);
  inner.visit(statement);
  for (const [name, variable] of inner.variables) scope.variables.set(name, variable);
}
