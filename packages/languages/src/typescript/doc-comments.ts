// What the JSDoc comments of a JavaScript file declare.
import {
  distinctBy,
  type Entry,
  type Expression,
  functionOf,
  imported,
  member,
  PROTOCOL,
  record,
  UNKNOWN,
  union,
} from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, once, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { DocType, typedefKey } from "./doc-types.ts";
import { knownOr } from "./types.ts";

/** The compiler ignores a comment's types in these. */
const TYPED_FILE = /\.[cm]?tsx?$/i;
/** It starts again at each opener, because one may also stand in a string, as in a glob. */
const COMMENT = /\/\*\*(?!\/)((?:[^*/]|\*(?!\/)|\/(?!\*\*))*)\*\/\s*/g;
const TAG = /(?<=^|\s)@([a-z]+)\b\s*/g;
const NAME = /^\s*\[?([\p{L}\p{N}_$.[\]]*[\p{L}\p{N}_$])/u;
const SYNONYMS: Readonly<Record<string, string>> = {
  arg: "param",
  argument: "param",
  return: "returns",
  prop: "property",
  augments: "extends",
};
/** A comment on one of these is about the function or the class inside it. */
const HOLDERS: ReadonlySet<string> = new Set([
  "export_statement",
  "expression_statement",
  "lexical_declaration",
  "variable_declaration",
  "variable_declarator",
  "assignment_expression",
  "field_definition",
  "pair",
]);

interface Tag {
  tag: string;
  /** What its braces hold. */
  type: string;
  name: string;
  /** All that follows its braces. */
  rest: string;
}

/** Each file's comments, by the offset of the code that follows them. */
const commentsOf = new WeakMap<FileDraft, Map<number, Tag[]>>();

export const docVisitors: Visitors = {
  root(node, scope): void {
    if (!TYPED_FILE.test(scope.file.path)) readDocComments(node, scope);
    scope.visitChildren(node);
  },
};

export function readDocComments({ text, start }: Pick<SyntaxNode, "text" | "start">, scope: Scope): void {
  const comments = commentsOf.get(scope.file) ?? new Map<number, Tag[]>();
  for (const { 0: whole, 1: inside = "", index } of text.matchAll(COMMENT)) {
    const tags = tagsIn(inside.replace(/^[ \t]*\*/gm, " "));
    const declares = tags.some(({ tag }) => tag === "typedef" || tag === "callback");
    if (declares) declareTypes(tags, scope);
    else if (tags.length > 0) comments.set(start + index + whole.length, tags);
    for (const { tag, type, rest } of tags) if (tag === "import") declareImport(type, rest, scope);
  }
  if (comments.size > 0) commentsOf.set(scope.file, comments);
}

function tagsIn(comment: string): Tag[] {
  const marks = [...comment.matchAll(TAG)];
  return marks.map(({ 0: mark, 1: tag = "", index }, position) => {
    const text = comment.slice(index + mark.length, marks[position + 1]?.index);
    let end = 0;
    for (let depth = 0; end < text.length && (depth > 0 || (end === 0 && text[0] === "{")); end++) {
      depth += Number(text[end] === "{") - Number(text[end] === "}");
    }
    const rest = text.slice(end);
    const type = end > 0 ? text.slice(1, end - 1) : "";
    return { tag: SYNONYMS[tag] ?? tag, type, name: NAME.exec(rest)?.[1] ?? "", rest };
  });
}

/** `@import { A, B as C } from "./a"`, `@import D from "./d"` or `@import * as e from "./e"`. */
function declareImport(named: string, rest: string, scope: Scope): void {
  const [, clause = "", specifier] = /^([^"']*)\bfrom\s*["']([^"']+)/.exec(rest) ?? [];
  if (!specifier) return;
  const module = imported(specifier);
  scope.refer("import", () => module);
  const bind = (written: string, unaliased?: string): void => {
    const [name, , alias] = written.trim().split(/\s+/);
    const target = name === "*" ? module : member(module, unaliased ?? name ?? "");
    if (name) scope.bind(typedefKey(alias ?? name)).assign(() => target);
  };
  for (const written of named.split(",")) bind(written);
  bind(clause, "default");
}

/** A comment may hold several declarations, each with the tags that follow it. Other files can import them. */
function declareTypes(tags: Tag[], scope: Scope): void {
  const starts = tags.flatMap(({ tag }, index) => (tag === "typedef" || tag === "callback" ? index : []));
  const inner = scope.enter("block");
  new Doc(tags, inner).bindTemplates();
  for (const [position, start] of starts.entries()) {
    const { tag, type, name } = tags[start] as Tag;
    const doc = new Doc(tags.slice(start + 1, starts[position + 1]), inner);
    const value = once(tag === "callback" ? doc.callback() : doc.withParts(type, "property", ""));
    scope.bind(typedefKey(name)).assign(value);
    scope.file.exported(name).assign(value);
  }
}

export const hasDocs = (file: FileDraft): boolean => commentsOf.has(file);

/** The comment on a node, or on the statement whose value it is. */
export function docOf(node: SyntaxNode, scope: Scope): Doc | undefined {
  const comments = commentsOf.get(scope.file);
  if (!comments) return undefined;
  for (let holder: SyntaxNode | undefined = node; holder; holder = holderOf(holder, scope.file)) {
    const tags = comments.get(holder.start);
    if (tags) return new Doc(tags, scope);
  }
  return undefined;
}

/** A wrapped function has the comment of the name that it takes. */
function holderOf(node: SyntaxNode, file: FileDraft): SyntaxNode | undefined {
  const { parent } = node;
  if (parent?.type === "arguments")
    return parent.parent && file.objectOfNode.has(parent.parent) ? parent.parent : undefined;
  return parent && HOLDERS.has(parent.type) && parent.last === node ? parent : undefined;
}

/** What a `@type` on a declaration says, or else its value. */
export function documentedOr(node: SyntaxNode, scope: Scope, value: Lazy): Lazy {
  const documented = docOf(node, scope)?.type("type");
  return documented ? () => knownOr(documented(), value) : value;
}

/** What a `@type` says right before a parameter, or before parentheses, which it casts. */
export function inlineType(node: SyntaxNode, scope: Scope): Expression {
  const tags = commentsOf.get(scope.file)?.get(node.start);
  const type = tags?.find(({ tag }) => tag === "type")?.type;
  return type ? new DocType(type, scope).value : UNKNOWN;
}

/** One comment's tags. Asking for a type also records the names in it as references, so it is done during the walk. */
class Doc {
  readonly #tags: Tag[];
  readonly #scope: Scope;

  constructor(tags: Tag[], scope: Scope) {
    this.#tags = tags;
    this.#scope = scope;
  }

  #all(tag: string): Tag[] {
    return this.#tags.filter((other) => other.tag === tag);
  }

  #read(text: string): Lazy {
    let type: DocType | undefined;
    const read = (): DocType => (type ??= new DocType(text, this.#scope));
    this.#scope.refer("type", () => union(read().names));
    return () => read().value;
  }

  /** The types of the tags of one kind. A base's may have no braces. */
  types(tag: string): Lazy[] {
    return this.#all(tag).map(({ type, name }) => this.#read(type || (/^(extends|implements)$/.test(tag) ? name : "")));
  }

  type(tag: string): Lazy {
    return this.types(tag)[0] ?? unknown;
  }

  /** A type, with the members that tags such as `@param {T} options.name` add to it. */
  withParts(type: string, tag: string, prefix: string): Lazy {
    const whole = this.#read(type);
    const parts = distinctBy(this.#all(tag), ({ name }) => name)
      .filter(
        ({ name }) => name.length > prefix.length && name.startsWith(prefix) && !name.includes(".", prefix.length),
      )
      .map((part): [string, Lazy] => [part.name.slice(prefix.length), this.withParts(part.type, tag, `${part.name}.`)]);
    return () => union([whole(), record(parts.map(([name, value]): Entry => [name, value()]))]);
  }

  /** The tags' parameters, in order. */
  parameters(): { name: string; type: Lazy }[] {
    return this.#all("param")
      .filter(({ name }) => !name.includes("."))
      .map(({ name, type }) => ({ name, type: once(this.withParts(type, "param", `${name}.`)) }));
  }

  callback(): Lazy {
    const [parameters, returns] = [this.parameters(), this.type("returns")];
    const signature = (): Expression =>
      functionOf({ parameters: parameters.map(({ type }) => type()), returns: returns() });
    return () => record([[PROTOCOL.call, signature()]]);
  }

  /** Gives the type variables, in order. */
  bindTemplates(): Lazy[] {
    return this.#all("template").flatMap(({ type, rest }) => {
      const bound = this.#read(type);
      const names = /^[\s[]*([\w$]+(?:\s*,\s*[\w$]+)*)/.exec(rest)?.[1]?.match(/[\w$]+/g) ?? [];
      return names.map((name, index) => this.#scope.bindTypeVariable(name, index === 0 ? bound : unknown));
    });
  }
}
