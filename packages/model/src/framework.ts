// How a language describes the libraries that serve and request endpoints. `docs/service-frameworks.md` has an example.
import type { StubRules } from "./contract.ts";
import type { Expression } from "./expression.ts";
import type { FileRef, ObjectKind } from "./graph.ts";
import type { Address, Request, Route, Wiring } from "./traffic.ts";
import type { Workspace } from "./workspace.ts";

/** What a formula turned out to be. */
export interface Datum {
  kind: "text" | "record" | "list" | "function" | "class" | "instance" | "module" | "handle" | "unknown" | "nothing";
  /** As a pattern. What is no text is a hole with its name. */
  text: string;
  /** The last name by which it was reached. */
  name: string;
  /** Tells one router from another: the call, parameter or field that it comes from. */
  id: string;
  /** The name of the type that it is an instance of, if that is known. */
  type?: string;
  handle?: Handle;
  /** The function or class that it is, or is an instance of. For a function literal, the object around it. */
  object?: CodeUnit;
  member(name: string): Datum | undefined;
  /** Of a list; the arguments of the unknown call that gave it; or what an instance gave its library's base class. */
  items(): Datum[];
  entries(): [name: string, value: Datum][];
  /** What it gives when it is called. */
  result(...values: Datum[]): Datum;
  /** The object that runs when it is called, through any wrappers. */
  handler(): CodeUnit | undefined;
}

/** A declared object, as rules see it. */
export interface CodeUnit extends FileRef {
  id: string;
  /** Its last name, without parameter types. */
  name: string;
  kind: ObjectKind;
  /** Whether it is in a file of tests, or in a test among other code. */
  isTest: boolean;
  parent(): CodeUnit | undefined;
  /** Only those that some framework of the language names. */
  decorators(): Decorator[];
  /** All that it extends or implements, nearest first. */
  ancestors(): Ancestor[];
  /** By name, inherited ones too. Each overload is listed. */
  methods(): CodeUnit[];
  /** As a class, or a function. */
  datum(): Datum;
  /** What its parameters are declared to be. */
  parameters(): Datum[];
}

export interface Decorator extends CallArguments {
  /** What it gives, such as an instance of the project's own class of attribute. */
  result(): Datum;
}

export interface Ancestor {
  name: string;
  /** Absent for a library's type. */
  object?: CodeUnit;
  typeArguments(): Datum[];
}

/** A library's router, client, queue or half-built request. */
export interface Handle {
  /** A key of some framework's `types`. */
  type: string;
  id: string;
  /** A router's prefix, a client's base URL, a queue's name, or a request's URL so far. */
  path: string;
  method?: string;
  /** Anything else that its rules pass along. */
  details?: Readonly<Record<string, string>>;
  held?: readonly Datum[];
  /** What a function literal that is passed to the same call is given: as its first parameter, and as its receiver. */
  inner?: Handle;
}

export interface CallArguments {
  /** The last name of what is called. An assignment to a member is a call of `NAME=`. */
  name: string;
  /** The first of these that is given. A number is a position, from the end if it is negative. */
  value(...places: (number | string)[]): Datum | undefined;
  /** A named argument, or an entry of a record among the arguments. */
  option(...names: string[]): Datum | undefined;
  /** Those without names. */
  values(): Datum[];
  named(): [name: string, value: Datum][];
  typeArguments(): Datum[];
}

/** Facts with the same `id` describe one thing, and those of the last call stand. */
type Revisable<Fact> = Partial<Address> & Pick<Address, "path"> & Fact & { id?: string };

export interface RouteDraft
  extends Revisable<Pick<Route, "router" | "name" | "operation" | "isPage" | "isTentative" | "isImplied">> {
  handler: CodeUnit | undefined;
  /** Whether the code that states the route counts as a caller, since only a string or a convention names the handler. */
  callsHandler?: boolean;
}

export type RequestDraft = Revisable<Omit<Request, keyof Address | "from" | "line" | "inner">>;

/** A call, a read or a declaration, as a rule sees it. The protocol is HTTP unless a fact says otherwise. */
export interface RuleCall extends CallArguments {
  /** For a router or a client that it makes. */
  id: string;
  file: FileRef;
  /** For what a project's manifests and files say of the frameworks that it uses. */
  workspace: Workspace;
  /** The object in which it stands. For a decorator or a declaration, its object. */
  owner: CodeUnit;
  isDecorator: boolean;
  /** Whether only its result is wanted. A rule may then skip the arguments that only its facts need. */
  isValue: boolean;
  /** The `inner` handle of the nearest call around it that has one, or else the function or file that it is in. */
  around(): Handle;
  receiver: Datum | undefined;
  /** The receiver as a handle, even if it is not known to be one. Without a receiver, `around()`. */
  self(): Handle;
  /** What importing this from the call's file gives. */
  module(specifier: string): Datum;
  /** A member of a module or namespace, as the language's expressions name it. */
  find(expression: Expression): Datum;
  serve(route: RouteDraft): void;
  request(request: RequestDraft): void;
  wire(wiring: Exclude<Wiring, Route>): void;
}

/** Says what a call does, and gives its result. A method of a handle that gives nothing gives the handle. */
export interface Rule {
  // biome-ignore lint/suspicious/noConfusingVoidType: most rules have nothing to give
  (call: RuleCall): Datum | Handle | string | undefined | void;
  /** For a call that may be given its handler as a literal: the name of that object, from what is written there. */
  title?(written: WrittenRoute): string | undefined;
}

/** A call as it is written, before anything is resolved. */
export interface WrittenRoute {
  name: string;
  /** The name at the start of its chain. */
  receiver: string;
  /** The name of the call before it in its chain, if there is one. */
  previous: string;
  /** For each argument that may be a string: its pattern. */
  texts: readonly (string | undefined)[];
  /** The first, as it is written. */
  typeArgument: string | undefined;
  /** Whether the file imports the rule's framework, in a statement at its top level. */
  isImported(): boolean;
  /** The nearest call with a string, earlier in its chain or around it. */
  nearby(): [name: string, text: string] | undefined;
}

/** Each key is one or more names, with spaces between. */
export type Rules = Readonly<Record<string, Rule>>;

export interface Framework {
  /** The start of each specifier or namespace that it is imported by. */
  libraries?: readonly string[];
  /** Whether its names need no import. */
  isGlobal?: boolean;
  /** Files that use it whatever they import, such as a table of routes. */
  paths?: RegExp;
  /** Files whose variables and results its rules read, so that all of those are kept. */
  reads?: RegExp;
  /** Matches imports that show its use, beyond `libraries`. */
  imports?: RegExp;
  /** Whether it only computes values, as string functions do. Its calls are then no sites. */
  isPure?: boolean;
  /** Its functions, classes and decorators, as `NAME` or `OWNER.NAME`. `()` is the library itself. */
  exports?: Rules;
  /**
   * The methods of its types, by the names that the library gives those. `()` calls the value, `*` is any other method,
   * and `.` reads a member. The types `text` and `list` are the language's own.
   */
  types?: Readonly<Record<string, Rules>>;
  /** Those of its types that have routes. One that is passed to a function is followed there. */
  routers?: string;
  /** Whether a function that is called inside a router's block adds its routes to that router. */
  isNested?: boolean;
  /** A value of unknown type is of one of its types if its name matches. */
  namedLike?: Readonly<Record<string, RegExp>>;
  /** The same, by any other test. It also sees the project's classes and their instances. */
  recognise?(datum: Datum): Handle | undefined;
  /** Methods whose names are its own, on whatever they are called. */
  methods?: Rules;
  /** Calls whose names follow a pattern. Unless pure, they also apply to the project's own, maybe generated, code. */
  patterns?: readonly (readonly [RegExp, Rule])[];
  /**
   * For a call that no rule describes, and that leads to no wrapper which settles a request. It gives a value if only
   * the arguments are lacking.
   */
  otherwise?: Rule;
  /** Objects whose signatures match. */
  declarations?: readonly (readonly [RegExp, Rule])[];
  /** Files whose paths match. The owner is the module. */
  files?: readonly (readonly [RegExp, Rule])[];
  /** In a file that uses it: whether a call that would otherwise be passed over is a site, or a member's read. */
  keeps?(name: string, receiver: string, isCall: boolean): boolean;
  /** How to know what is generated from contracts. At most one framework of a language has these. */
  stubs?: StubRules;
  configurations?: readonly ConfigurationReader[];
}

/** Reads what a file that is no source says of services. */
export interface ConfigurationReader {
  paths: RegExp;
  /** A quick test that spares other files a parse. */
  text?: RegExp;
  read(file: Configuration): Wiring[];
}

export interface Configuration {
  path: string;
  text: string;
  /** Parsed as YAML, JSON or TOML, or else as lines of `NAME=VALUE`. */
  documents: readonly unknown[];
  /** Each value under its whole key, such as `routes.0.uri`. */
  values(): [key: string, value: string][];
}

/** The id of the router that a function is given. Its receiver, or the block that it is called in, is `this`. */
export const parameterId = (functionId: string, index: number | "this"): string => `${functionId}:${index}`;

/** For a method's parameter: the shared router that stands for it in every method of that name. */
export function inAnyImplementation(parameter: string): string | undefined {
  const [, method, index] = /#.*\.(\w+)(?:\([^()]*\))?:(\d+)$/.exec(parameter) ?? [];
  return method && `@${method}:${index}`;
}

export const isImportOf = ({ libraries = [] }: Framework, specifier: string): boolean =>
  libraries.some((library) => specifier.startsWith(library) && !/^[\w-]/.test(specifier.slice(library.length)));

/** A name of several words, such as `MapGet`, is unlikely to be anyone else's. */
export const isDistinctive = (name: string): boolean => /[a-z][A-Z_]|[A-Z]{2}[a-z]/.test(name);
