// The form in which a framework is described.
import type { Expression } from "@vital/model";
import { generic, gives, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import type { Lowerer } from "../../facts/lowering.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Field } from "../fields.ts";

export interface Site {
  node: SyntaxNode;
  scope: Scope;
  /** Gives a node's value. Call it only once the file has been walked. */
  lower: Lowerer;
}

export interface CallSite extends Site {
  /** What stands before the dot, if a method is called. */
  owner: SyntaxNode | undefined;
}

/** Its scope is that of the body, which has been walked. */
interface Definition extends Site {
  name: string;
  object: ObjectDraft;
  /** The scope that it is declared in. */
  outer: Scope;
  /** What follows each `@`. */
  decorators: SyntaxNode[];
}

export interface ClassSite extends Definition {
  bases: SyntaxNode[];
  fields: Field[];
}

export interface FunctionSite extends Definition {
  hasReceiver: boolean;
  isGenerator: boolean;
}

/** Gives undefined where it does not apply. `usual` is what the call would give otherwise. */
export type ResultRule = (call: CallSite, usual: Expression) => Expression | undefined;

/** Each key lists, with spaces between them, the names that share its value. */
export type Table<T> = Readonly<Record<string, T>>;

export interface Framework extends Pick<Library, "types" | "values"> {
  /** What a call gives where a signature cannot say, by the last name of what is called: `f()` for `f(…)(…)`. */
  results?: Table<ResultRule>;
  /** What `owner.name` is where a convention says more than the owner's type does, by the name. */
  members?: Table<(attribute: SyntaxNode, usual: Expression) => Expression>;
  /** Records what a call uses without naming it in code, by the last name of what is called. */
  uses?: Table<(call: CallSite) => void>;
  visitClass?(site: ClassSite): void;
  visitFunction?(site: FunctionSite): void;
  /** Runs once the file has been walked. */
  visitModule?(site: Site): void;
}

/** The names of the parameters that have no default and gather nothing, without the receiver. */
export function requiredParametersOf({ node, hasReceiver }: FunctionSite): SyntaxNode[] {
  const parameters = node.field("parameters")?.children.slice(hasReceiver ? 1 : 0) ?? [];
  return parameters
    .map((parameter) => (parameter.type === "typed_parameter" && parameter.first) || parameter)
    .filter(({ type }) => type === "identifier");
}

export const hasParameter = (site: FunctionSite, name: string): boolean =>
  site.scope.variables.has(name) && requiredParametersOf(site).some(({ text }) => text === name);

/** The keys of these names of a library. */
export const from = (library: string, names: string): string =>
  names
    .split(" ")
    .map((name) => `${library}:${name}`)
    .join(" ");

/** Takes a class, and gives an instance of it. */
export const makesInstance: Expression = generic([gives(U)], U);

/** Gives what it takes, as far as calls and members go. */
export const passesOn: Expression = generic([U], U);
