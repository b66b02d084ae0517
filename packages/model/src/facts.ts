import type { Contract, Stub } from "./contract.ts";
import type { Entry, Expression } from "./expression.ts";
import type { FormulaEntry, Site } from "./formula.ts";
import type { GraphObject, Layout } from "./graph.ts";
import type { Wiring } from "./traffic.ts";

/** What one file says, read alone. Plain data. */
export interface FileFacts {
  surface: Surface;
  body: Body;
  objects: PlacedObject[];
  /** The exports that other files find by name and not by path: the members of a package, for example. */
  shared: string[];
  /** Whether it parsed with no syntax error. */
  isClean: boolean;
  /** Its language, if that is told from the text because two languages share its extension. */
  language?: string;
}

/** All that other files can see of a file. It holds no positions, so most edits leave it as it was. */
export interface Surface {
  declarations: Declaration[];
  exports: Entry[];
  /** Specifiers of modules whose every export this one passes on. */
  wildcards: string[];
  /** By key: of constants, fields, functions and decorators that may take part in serving or requesting. */
  formulas?: FormulaEntry[];
  /** The places, among its language's frameworks, of those that it uses. */
  frameworks?: number[];
  contract?: Contract;
  /** Present if it was generated from a contract. */
  stub?: Stub;
}

/** What only the file's own resolution reads. */
export interface Body {
  /** The declarations that no export leads to. */
  declarations: Declaration[];
  references: References[];
  uses: Use[];
  calls: Call[];
  sites?: Site[];
  /** What a file of settings or a contract says outright. */
  wiring?: Wiring[];
}

export interface Declaration extends Pick<PlacedObject, "key" | "kind" | "isInlineTest"> {
  /** The key of the object that holds it; the module has none. */
  parent?: string;
  typeParameters?: Expression[];
  extends?: Expression[];
  implements?: Expression[];
  members?: Entry[];
  /** What reading it gives: a variable's value, a function's signature, a getter's result, an instance of an alias. */
  value?: Expression;
  /** For a type whose methods are declared outside it: records of them. */
  joinedBy?: Expression;
  /** For a method that is declared outside its type: that type, and its name there. */
  joins?: readonly [type: Expression, name: string];
  /** What it overrides, where no base says so: the function of another build, a prototype, or a trait's method. */
  replaces?: Expression;
  /** For a prototype: its possible definitions. Edges lead to the nearest of those, if there are any. */
  definedAs?: Expression;
  /** Such a method overrides nothing, whatever its name. A private one is not inherited either. */
  modifier?: "static" | "private";
  /** For a built-in type whose every subtype and supertype is described. */
  isSealed?: true;
}

/** `type` and `value` tell apart a type and a value of one name; both become `references` edges. */
export type Usage = "value" | "type" | "import";

/** What one object names in one way. `from` is its key. */
export type References = readonly [from: string, usage: Usage, targets: Expression[]];

/** A value that is named on a line, and not called. A write applies to a target whose name ends with `written`. */
export type Use = readonly [from: string, line: number, target: Expression, written?: string];

export type Call = readonly [
  from: string,
  line: number,
  /** Empty if a variable is called. */
  name: string,
  callee: Expression,
  /** The arguments, where they decide which overload is called. */
  values?: readonly Expression[],
  /** Present if it is written to skip overrides, as `super.f()` and `Base::f()` are. */
  isSuper?: true,
];

export interface PlacedObject extends Layout, Pick<GraphObject, "name" | "kind" | "isInlineTest" | "isAccessor"> {
  key: string;
  /** The key of its region's first object, unless that is a type whose members may be in other files. */
  region: string | SharedRegion;
}

export interface SharedRegion {
  type: string;
  /** The folder that all the type's files can name. By default, the file's own. */
  folder?: string;
}
