// What a language tells of its syntax, so that one lowering can make formulas for all languages.
import type { Expression, Framework } from "@vital/model";
import type { Lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";

/** By type of node. A key may list several, with spaces between. */
export type Readers<T> = Readonly<Record<string, (node: SyntaxNode) => T | undefined>>;

export type WrittenEntry = readonly [name: string, value: SyntaxNode];

export type Shape =
  /** A literal, a template or a concatenation. */
  | { is: "text"; parts: readonly (string | SyntaxNode)[] }
  /** Brackets, a cast, `await` or the like. */
  | { is: "same"; value: SyntaxNode | undefined }
  | { is: "either"; options: readonly (SyntaxNode | undefined)[]; condition?: SyntaxNode }
  | { is: "fallback"; preferred: SyntaxNode | undefined; otherwise: SyntaxNode | undefined }
  /** `lower` replaces the language's `lowerValue`. */
  | { is: "name"; name: string; lower?: Lowerer }
  | { is: "this" }
  /** Without an owner, it is a member of `this`. */
  | { is: "member"; owner: SyntaxNode | undefined; name: string }
  | { is: "item"; owner: SyntaxNode | undefined; index: SyntaxNode | undefined }
  | { is: "record"; entries: readonly WrittenEntry[] }
  | { is: "list"; items: readonly SyntaxNode[] }
  | { is: "spread"; value: SyntaxNode | undefined }
  | { is: "nothing" };

/** A call, a construction, a struct's literal or a decorator. */
export interface WrittenCall {
  /** The last name of what is called, or else all that is called. */
  callee: SyntaxNode;
  /** By default, the callee's text. Empty if a result is called. */
  name?: string;
  receiver?: SyntaxNode;
  values: readonly SyntaxNode[];
  named?: readonly WrittenEntry[];
  typeArguments?: readonly SyntaxNode[];
  /** What is called. By default, what the walk recorded as a call at `callee`, or else the value of that. */
  lower?(scope: Scope): Expression;
  isDecorator?: boolean;
  /** For a decorator that is not walked as a part of its object: that object's name. */
  decorates?: SyntaxNode;
  /** Whether a constructor calls its base's. */
  isSuper?: boolean;
}

/** A name that is given a value, or a part of one. */
interface Part {
  /** The members that lead to it, if the value is taken apart. */
  path?: readonly string[];
  /** Its default. */
  otherwise?: SyntaxNode;
}

export interface WrittenParameter extends Part {
  name: string;
  /** `this` for a receiver that has a name. */
  index: number | "this";
  gathers?: "list" | "record";
  /** Nodes that `calls` reads. One that a rule describes gives the parameter its value. */
  decorators?: readonly SyntaxNode[];
  /** A function whose result it is given, such as a test's fixture. */
  supplier?: () => Expression;
  /** Whether it takes what a call gives to a literal. By default, the first does. */
  isSubject?: boolean;
  /** Whether it also declares a field. */
  isField?: boolean;
}

/** Any kind of function, or a class that has parameters. */
export interface WrittenFunction {
  name?: SyntaxNode;
  /** Asked for only if it is needed. */
  parameters(): readonly WrittenParameter[];
  body: SyntaxNode | undefined;
  /** What it gives without `return`. */
  result?: SyntaxNode;
  isConstructor?: boolean;
  isGetter?: boolean;
}

export interface WrittenBinding extends Part {
  /** A name or a member. */
  target: SyntaxNode;
  /** The target's name, if `values` does not read it. */
  name?: string;
  value: SyntaxNode | undefined;
  /** Whether it makes a variable of the function that it is in. */
  declares?: boolean;
  appends?: boolean;
  /** Whether it takes each item of the value, as a loop does. */
  isEach?: boolean;
  /** Whether it holds from the start of its node, as in a comprehension, whose loop is written last. */
  isAhead?: boolean;
  /** For what is no object: a member of the type or of the module that it is in. */
  memberOf?: "type" | "module";
  /** For a field that a struct's literal fills: the name in the declaration of its type. */
  fieldOf?: SyntaxNode;
}

export interface FormulaSyntax {
  frameworks: readonly Framework[];
  lowerValue: Lowerer;
  lowerType: Lowerer;
  /** Whether a file that uses a library nearly always imports it, so that a common name alone suggests none. */
  importsTypes?: boolean;
  /** For a member that has no owner. */
  lowerThis?(scope: Scope): Expression;
  /** Types of node that hold only types, and are not searched. */
  inert?: string;
  /** These are asked before `calls`. */
  values: Readers<Shape>;
  calls: Readers<WrittenCall>;
  functions: Readers<WrittenFunction>;
  bindings: Readers<readonly WrittenBinding[]>;
  /** The value that is returned. */
  returns: Readers<SyntaxNode>;
  /** What is imported: a specifier, or a text that holds some. */
  imports: Readers<string>;
  /** The title of a literal that handles a route, and is not simply a call's last argument. */
  handlerTitle?(literal: SyntaxNode): string | undefined;
}

/** The scope in which a node was walked, for a shape that depends on it. */
export const scopeAt = (node: SyntaxNode | undefined): Scope | undefined =>
  node && ((node.scope as Scope | undefined) ?? scopeAt(node.parent));

export const asSame = (node: SyntaxNode): Shape => ({ is: "same", value: node.first });

export const asName = (node: SyntaxNode): Shape => ({ is: "name", name: node.text });

export const asText = (text: string): Shape => ({ is: "text", parts: [text] });

export const asList = (node: SyntaxNode): Shape => ({ is: "list", items: node.children });

export const asNothing = (): Shape => ({ is: "nothing" });

/** A string between its quotes, in which `valueIn` finds the interpolated values among the node's children. */
export function asTemplate(
  node: SyntaxNode,
  [opening, closing]: readonly [number, number],
  valueIn: (child: SyntaxNode) => SyntaxNode | undefined,
): Shape {
  const [{ text, start }, parts] = [node, [] as (string | SyntaxNode)[]];
  let done = opening;
  for (const child of node.children) {
    const value = valueIn(child);
    if (!value) continue;
    parts.push(text.slice(done, child.start - start), value);
    done = child.end - start;
  }
  return { is: "text", parts: [...parts, text.slice(done, text.length - closing)] };
}
