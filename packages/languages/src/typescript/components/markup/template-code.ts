// The code in a template. Each piece is parsed alone, so that an error costs only that piece, and is then walked by the
// rules for scripts.
import { type Expression, UNKNOWN } from "@vital/model";
import type { Scope } from "../../../facts/scope.ts";
import { type Lazy, once, unknown } from "../../../facts/variable.ts";
import { SyntaxNode } from "../../../syntax/node.ts";
import type { Parsed } from "../../../syntax/parsed.ts";
import { withoutCasts } from "../../nodes.ts";
import { bindPattern } from "../../patterns.ts";
import { lowerType } from "../../types.ts";
import { lowerValue } from "../../values.ts";
import type { Piece } from "./parse.ts";

export interface TemplateRules {
  /** The whole file. */
  source: string;
  parse(code: string): Parsed;
  /** The meaning of a name that the template does not bind. */
  lookUp(name: string): Expression;
  /** For syntax of the template's own: a text of the same length for the parser, and changes to its tree. */
  rewrite?(code: string): string;
  prepare?(root: SyntaxNode): void;
}

const NAME_TYPES: ReadonlySet<string> = new Set(["identifier", "shorthand_property_identifier", "this"]);
const ENTITIES: Readonly<Record<string, string>> = { "&amp;&amp;": "&&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

const decoded = (code: string): string =>
  code.replace(/&amp;&amp;|&[lg]t;|&quot;/g, (entity) => (ENTITIES[entity] ?? "").padStart(entity.length));

export class TemplateCode {
  /** Whether every piece so far has parsed. */
  isClean = true;
  /** The template's outermost scope. */
  readonly scope: Scope;
  readonly #free: Scope;
  readonly #rules: TemplateRules;

  constructor(outer: Scope, rules: TemplateRules) {
    this.#free = outer.enter("block");
    this.scope = this.#free.enter("function");
    this.#rules = rules;
  }

  /** A node for what is no script, such as a tag's name. */
  nodeAt({ start, end }: Pick<Piece, "start" | "end">): SyntaxNode {
    return new SyntaxNode("piece", null, start, end, this.#rules.source);
  }

  lookUp(name: string, scope: Scope): Expression {
    this.#noteFree(name);
    return scope.lookUp(name);
  }

  expression(piece: Piece | undefined): SyntaxNode | undefined {
    return this.#required(piece, "(", "\n)")?.first?.first?.first;
  }

  /** Walks an expression, and gives its value. */
  visit(piece: Piece | undefined, scope: Scope): Lazy {
    const node = this.expression(piece);
    scope.visit(node);
    return once(() => lowerValue(node, scope));
  }

  /** A handler is a function to call, or else the statements to run. */
  visitHandler(piece: Piece | undefined, scope: Scope): void {
    const expression = piece && this.#parse(piece, "(", "\n)")?.first?.first?.first;
    if (expression) this.call(expression, scope);
    else this.visitStatements(piece, scope);
  }

  visitStatements(piece: Piece | undefined, scope: Scope): void {
    scope.enter("block").visit(this.#required(piece, "", ""));
  }

  /** Calls each function that an expression names. One that it makes or computes is only walked. */
  call(written: SyntaxNode | undefined, scope: Scope): void {
    const node = withoutCasts(written);
    const name = node?.type === "identifier" ? node : node?.field("property");
    if (node?.type === "ternary_expression") {
      scope.visit(node.field("condition"));
      for (const branch of ["consequence", "alternative"]) this.call(node.field(branch), scope);
    } else if (name) {
      scope.call(name, name !== node, () => lowerValue(node, scope));
      scope.visit(node?.field("object"));
    } else scope.visit(written);
  }

  /** For the target of a two-way binding. */
  visitWritten(piece: Piece | undefined, scope: Scope): void {
    const node = withoutCasts(this.expression(piece));
    if (node?.type !== "identifier" && node?.type !== "member_expression") return scope.visit(node);
    scope.use(node, () => lowerValue(node, scope), true);
    scope.visit(node.field("object"));
  }

  /** Binds a list of patterns as a function's parameters. A written type comes before what `given` says of a position. */
  bind(patterns: Piece | undefined, given: (index: number) => Expression, scope: Scope): void {
    const list = this.#required(patterns, "(", "\n)=>0")?.first?.first?.field("parameters");
    for (const [index, parameter] of list?.children.entries() ?? []) {
      const [pattern, type] = [parameter.field("pattern"), parameter.field("type")];
      bindPattern(pattern ?? parameter, () => (type ? lowerType(type, scope) : given(index)), scope);
      if (pattern) scope.visitChildren(parameter, pattern);
    }
  }

  /** Binds one pattern. */
  bindTo(pattern: Piece | undefined, value: Lazy | undefined, scope: Scope): void {
    this.bind(pattern, (index) => (index === 0 ? (value ?? unknown)() : UNKNOWN), scope);
  }

  /** Walks `pattern = value`, and binds its names. */
  declare(piece: Piece | undefined, scope: Scope): void {
    scope.visit(this.#required(piece, "const ", ""));
  }

  /** The declaration of a function with these type parameters. */
  withTypeParameters(piece: Piece | undefined): SyntaxNode | undefined {
    return this.#required(piece, "function f<", ">(){}")?.first;
  }

  #required(piece: Piece | undefined, before: string, after: string): SyntaxNode | undefined {
    if (!piece?.text.trim()) return undefined;
    const root = this.#parse(piece, before, after);
    this.isClean &&= root !== undefined;
    return root;
  }

  #parse({ start, text }: Piece, before: string, after: string): SyntaxNode | undefined {
    const { parse, rewrite, prepare } = this.#rules;
    const { root, errors } = parse(before + (rewrite?.(decoded(text)) ?? decoded(text)) + after);
    if (errors.length > 0) return undefined;
    const placed = this.#placed(root, start - before.length);
    prepare?.(placed);
    return placed;
  }

  /** A copy of a tree at its place in the file. */
  #placed(node: SyntaxNode, offset: number): SyntaxNode {
    const copy = new SyntaxNode(node.type, node.role, node.start + offset, node.end + offset, this.#rules.source);
    copy.keywords = node.keywords;
    for (const child of node.children) copy.append(this.#placed(child, offset));
    if (NAME_TYPES.has(node.type)) this.#noteFree(copy.text);
    return copy;
  }

  #noteFree(name: string): void {
    if (!this.#free.variables.has(name)) this.#free.bind(name).declare(() => this.#rules.lookUp(name));
  }
}
