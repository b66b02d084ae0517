import {
  type Declaration,
  declared,
  type Entry,
  type Expression,
  getOrCreate,
  isCallable,
  isType,
  type Layout,
  type ObjectKind,
  type PlacedObject,
  PROTOCOL,
  type SharedRegion,
  UNKNOWN,
  UNSEEN,
} from "@vital/model";
import { asOverloads, type Combiner, type Lazy, lowerAll, unknown, Variable } from "./variable.ts";

export function entriesOf(variables: ReadonlyMap<string, Variable>): Entry[] {
  // Sorted, so that reordering declarations leaves the surface as it was.
  return [...variables.keys()].sort().map((name) => [name, (variables.get(name) as Variable).value]);
}

type ObjectNames = Pick<ObjectDraft, "name" | "descriptor" | "key">;

/** An object whose file is still being walked. */
export class ObjectDraft {
  /** Dotted within its file. */
  readonly name: string;
  /** The name, with any parameter types that tell overloads apart. */
  readonly descriptor: string;
  /** The descriptor, made unique. */
  readonly key: string;
  readonly kind: ObjectKind;
  readonly parent: ObjectDraft | undefined;
  readonly expression: Expression;
  readonly value: Variable;
  readonly members = new Map<string, Variable>();
  readonly typeParameters: Lazy[] = [];
  readonly extends: Lazy[] = [];
  readonly implements: Lazy[] = [];
  layout: Layout;
  /** Set while a later declaration of the same name would be part of this one. */
  awaits: "overload" | "accessor" | undefined;
  /** Set if its type's members may be in several files. */
  sharedRegion: SharedRegion | undefined;
  joins: (() => Declaration["joins"]) | undefined;
  joinedBy: Expression | undefined;
  replaces: Lazy = unknown;
  definedAs: Lazy | undefined;
  modifier: Declaration["modifier"];
  isInlineTest: true | undefined;

  constructor(names: ObjectNames, kind: ObjectKind, parent: ObjectDraft | undefined, layout: Layout) {
    this.key = names.key;
    this.name = names.name;
    this.descriptor = names.descriptor;
    this.kind = kind;
    this.parent = parent;
    this.layout = layout;
    this.expression = declared(names.key);
    this.value = new Variable(isCallable(this) ? asOverloads : undefined);
  }

  member(name: string, combine?: Combiner): Variable {
    return getOrCreate(this.members, name, () => new Variable(combine));
  }

  /** A method that only a library's base seems to have may then be a subtype's. */
  markAbstract(): void {
    this.member(PROTOCOL.abstract).declare(() => UNSEEN);
  }

  /** That of the top-level type that holds it, or else the module's. */
  get region(): PlacedObject["region"] {
    if (this.sharedRegion) return this.sharedRegion;
    return !this.parent || (isType(this) && !this.parent.parent) ? this.key : this.parent.region;
  }

  toPlacedObject(): PlacedObject {
    const { key, name, kind, region, layout, isInlineTest } = this;
    const isAccessor = this.awaits === "accessor" || undefined;
    return { key, name, kind, region, ...layout, isInlineTest, isAccessor };
  }

  toDeclaration(): Declaration {
    const [{ value }, replaces] = [this.value, this.replaces()];
    return {
      key: this.key,
      kind: this.kind,
      parent: this.parent?.key,
      typeParameters: lowerAll(this.typeParameters),
      extends: lowerAll(this.extends),
      implements: lowerAll(this.implements),
      members: this.members.size > 0 ? entriesOf(this.members) : undefined,
      value: value === UNKNOWN ? undefined : value,
      joinedBy: this.joinedBy,
      joins: this.joins?.(),
      replaces: replaces === UNKNOWN ? undefined : replaces,
      definedAs: this.definedAs?.(),
      modifier: this.modifier,
      isInlineTest: this.isInlineTest,
    };
  }
}
