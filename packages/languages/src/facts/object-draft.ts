import {
  type Declaration,
  declared,
  type Entry,
  type Expression,
  getOrCreate,
  isType,
  type Layout,
  type ObjectKind,
  type PlacedObject,
  UNKNOWN,
} from "@vital/model";
import { bounded, type Lazy, Variable } from "./variable.ts";

export function entriesOf(variables: ReadonlyMap<string, Variable>): Entry[] {
  // Sorted, so that reordering declarations leaves the surface as it was.
  return [...variables.keys()].sort().map((name) => [name, (variables.get(name) as Variable).value]);
}

/** An object whose file is still being walked. */
export class ObjectDraft {
  readonly key: string;
  readonly name: string;
  readonly kind: ObjectKind;
  readonly parent: ObjectDraft | undefined;
  readonly expression: Expression;
  readonly value = new Variable();
  readonly returns = new Variable();
  readonly members = new Map<string, Variable>();
  readonly extends: Lazy[] = [];
  readonly implements: Lazy[] = [];
  layout: Layout;
  /** Set while a later declaration of the same name would be part of this one. */
  awaits: "overload" | "accessor" | undefined;

  constructor(key: string, name: string, kind: ObjectKind, parent: ObjectDraft | undefined, layout: Layout) {
    this.key = key;
    this.name = name;
    this.kind = kind;
    this.parent = parent;
    this.layout = layout;
    this.expression = declared(key);
  }

  member(name: string): Variable {
    return getOrCreate(this.members, name, () => new Variable());
  }

  /** The top-level type that holds it, or else the module. */
  get region(): ObjectDraft {
    if (!this.parent) return this;
    return isType(this) && !this.parent.parent ? this : this.parent.region;
  }

  toPlacedObject(): PlacedObject {
    return { key: this.key, name: this.name, kind: this.kind, region: this.region.key, ...this.layout };
  }

  toDeclaration(): Declaration {
    const known = (expression: Expression): Expression | undefined => (expression === UNKNOWN ? undefined : expression);
    const all = (sources: Lazy[]): Expression[] | undefined =>
      sources.length > 0 ? sources.map((source) => bounded(source())) : undefined;
    return {
      key: this.key,
      kind: this.kind,
      parent: this.parent?.key,
      extends: all(this.extends),
      implements: all(this.implements),
      members: this.members.size > 0 ? entriesOf(this.members) : undefined,
      value: known(this.value.value),
      returns: known(this.returns.value),
    };
  }
}
