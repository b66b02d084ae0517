// The types in JSDoc comments. The grammar leaves a comment as text, so they are read here.
import {
  builtIn,
  contentsOf,
  type Entry,
  type Expression,
  functionOf,
  imported,
  instanceOf,
  itemOf,
  member,
  PROTOCOL,
  record,
  UNKNOWN,
  union,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { arrayOf, tupleOf, UTILITIES } from "./types.ts";

const LONGEST_TYPE = 2000;
const TOKEN = /[\p{L}\p{N}_$]+|"[^"]*"|'[^']*'|=>|\.\.\.|\S/gu;
const NAME = /^[\p{L}_$]/u;
const PRIMITIVE = /^(string|number|boolean)$/i;
const CONTAINER = /^(Readonly|Weak|Async)?(Array|Set|Map|Iterable|Iterator|Generator|Promise|Record)(Like)?$/;

/** A `@typedef` may share its name with a value. */
export const typedefKey = (name: string): string => `<type ${name}>`;

const isQuoted = (token: string): boolean => /^["']/.test(token);

/** Reads one type. What it cannot read is unknown. */
export class DocType {
  /** An instance of it. */
  readonly value: Expression;
  /** The declarations that it names. */
  readonly names: Expression[] = [];
  readonly #tokens: string[];
  readonly #scope: Scope;

  constructor(text: string, scope: Scope) {
    this.#tokens = (text.length > LONGEST_TYPE ? [] : [...(text.match(TOKEN) ?? [])]).reverse();
    this.#scope = scope;
    this.value = this.#type();
  }

  #peek(ahead = 0): string {
    return this.#tokens.at(-1 - ahead) ?? "";
  }

  #next(): string {
    return this.#tokens.pop() ?? "";
  }

  #accept(...tokens: string[]): boolean {
    return tokens.includes(this.#peek()) && this.#next() !== "";
  }

  /** Reads items up to a closing bracket. */
  #list<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (this.#tokens.length > 0 && !this.#accept(closer)) {
      items.push(item());
      this.#accept(",", ";");
    }
    return items;
  }

  #type(): Expression {
    const options: Expression[] = [];
    this.#accept("|");
    do options.push(this.#withSuffixes());
    while (this.#accept("|", "&"));
    return union(options);
  }

  #withSuffixes(): Expression {
    while (NAME.test(this.#peek(1)) && this.#accept("?", "!", "...", "readonly"));
    let type = this.#primary();
    for (this.#accept("?", "!", "="); this.#accept("["); this.#accept("?", "!", "=")) {
      const key = this.#peek();
      if (key === "]") type = type === UNKNOWN ? type : arrayOf(type);
      else type = contentsOf(isQuoted(key) ? member(type, key.slice(1, -1)) : itemOf(type));
      this.#list("]", () => this.#type());
    }
    return type;
  }

  #primary(): Expression {
    const token = this.#next();
    if (token === "{") return record(this.#list("}", () => this.#member()));
    if (token === "[") return tupleOf(this.#list("]", () => this.#labelled()));
    if (token === "(") return this.#inParentheses("=>");
    if (token === "function" && this.#accept("(")) return this.#inParentheses(":");
    if (token === "typeof") return contentsOf(this.#path(this.#next()));
    if (token === "keyof") this.#withSuffixes();
    return NAME.test(token) ? this.#named(token) : UNKNOWN;
  }

  /** A function's parameters and result, or else a group. */
  #inParentheses(arrow: string): Expression {
    const parameters = this.#list(")", () => this.#labelled());
    if (this.#accept(arrow)) return functionOf({ parameters, returns: this.#type() });
    return arrow === ":" ? functionOf({ parameters, returns: UNKNOWN }) : (parameters[0] ?? UNKNOWN);
  }

  /** A type, after any `name:`. */
  #labelled(): Expression {
    this.#accept("...");
    const colon = this.#peek(1) === "?" ? 2 : 1;
    if (this.#peek(colon) === ":") this.#tokens.length -= colon + 1;
    return this.#type();
  }

  #member(): Entry {
    const name = this.#next();
    if (name === "[") this.#list("]", () => this.#labelled());
    this.#accept("?");
    const type = this.#accept("(") ? this.#inParentheses(":") : this.#accept(":") ? this.#type() : UNKNOWN;
    return [name === "[" ? PROTOCOL.item : isQuoted(name) ? name.slice(1, -1) : name, type];
  }

  #named(name: string): Expression {
    const declaration = this.#path(name);
    this.#accept(".");
    const typeArguments = this.#accept("<") ? this.#list(">", () => this.#type()) : [];
    if (declaration !== UNKNOWN) return instanceOf(declaration, typeArguments);
    if (PRIMITIVE.test(name)) return builtIn(name.toLowerCase());
    const [first = UNKNOWN] = typeArguments;
    const container = /^object$/i.test(name) ? "Record" : CONTAINER.exec(name)?.[0];
    // A container of nothing known would hide what the code itself shows.
    if (container && (typeArguments.at(-1) ?? UNKNOWN) !== UNKNOWN) return builtIn(container, ...typeArguments);
    return UTILITIES.get(name)?.(first) ?? UNKNOWN;
  }

  /** A comment often names a class that its file does not import. That is unknown, and not a library's. */
  #path(root: string): Expression {
    const scope = this.#scope;
    let path = (scope.find(typedefKey(root)) ?? scope.find(root))?.value ?? UNKNOWN;
    if (root === "import" && this.#accept("(")) {
      path = imported(this.#next().slice(1, -1));
      this.#accept(")");
    }
    while (NAME.test(this.#peek(1)) && this.#accept(".")) path = member(path, this.#next());
    this.names.push(path);
    return path;
  }
}
