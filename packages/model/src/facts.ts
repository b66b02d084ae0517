import type { Entry, Expression } from "./expression.ts";
import type { Layout, ObjectKind } from "./graph.ts";

/** What one file says, read alone. Plain data. */
export interface FileFacts {
  surface: Surface;
  references: Reference[];
  objects: PlacedObject[];
  /** Those of its exports that other files find by name alone, with no path: the members of a Java or Go package. */
  shared: string[];
}

/** All that other files can see of a file. It holds no positions, so most edits leave it as it was. */
export interface Surface {
  declarations: Declaration[];
  exports: Entry[];
  /** Specifiers of modules whose every export this one passes on. */
  wildcards: string[];
}

export interface Declaration {
  key: string;
  kind: ObjectKind;
  /** The key of the object that holds it; the module has none. */
  parent?: string;
  extends?: Expression[];
  implements?: Expression[];
  members?: Entry[];
  /** What reading it gives: a variable's value, a getter's result, an instance of an alias. */
  value?: Expression;
  /** What calling it gives. */
  returns?: Expression;
}

/** `type` and `value` tell apart a type and a value of one name; both become `references` edges. */
export type Usage = "call" | "value" | "type" | "import";

export interface Reference {
  usage: Usage;
  target: Expression;
  /** The keys of the objects that make it. */
  from: string[];
}

export interface PlacedObject extends Layout {
  key: string;
  name: string;
  kind: ObjectKind;
  /** The key of its region's first object. */
  region: string;
}
