import { type Expression, getOrCreate, type ObjectKind, type Usage } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { FileDraft, type Site } from "./file-draft.ts";
import type { ObjectDraft } from "./object-draft.ts";
import type { SourceLines } from "./source-lines.ts";
import { type Lazy, Variable } from "./variable.ts";

export type Visitor = (node: SyntaxNode, scope: Scope) => void;

/** What to do at each type of node. The children of any other type are visited in turn. */
export type Visitors = Readonly<Record<string, Visitor>>;

type ScopeKind = "module" | "class" | "function" | "block";

interface ScopeParts {
  file: FileDraft;
  visitors: ReadonlyMap<string, Visitor>;
  kind: ScopeKind;
  owner: ObjectDraft;
  parent: Scope | undefined;
}

/** A lexical scope, and the walk of the code inside it. */
export class Scope {
  readonly file: FileDraft;
  readonly kind: ScopeKind;
  /** The object that the code here belongs to. */
  readonly owner: ObjectDraft;
  readonly parent: Scope | undefined;
  variables = new Map<string, Variable>();
  /** Where a `return` here goes: nowhere, in a lambda. */
  returns: Variable | undefined;
  #objects: Map<string, ObjectDraft> | undefined;
  readonly #visitors: ReadonlyMap<string, Visitor>;

  static ofFile(lines: SourceLines, visitors: ReadonlyMap<string, Visitor>): Scope {
    const file = new FileDraft(lines);
    return new Scope({ file, visitors, kind: "module", owner: file.module, parent: undefined });
  }

  private constructor({ file, visitors, kind, owner, parent }: ScopeParts) {
    this.file = file;
    this.#visitors = visitors;
    this.kind = kind;
    this.owner = owner;
    this.parent = parent;
    this.returns = kind === "block" ? parent?.returns : undefined;
  }

  enter(kind: ScopeKind, owner = this.owner): Scope {
    return new Scope({ file: this.file, visitors: this.#visitors, kind, owner, parent: this });
  }

  /** The nearest scope, this one included, that is not a block. */
  get outsideBlocks(): Scope {
    return this.kind === "block" && this.parent ? this.parent.outsideBlocks : this;
  }

  /** The nearest scope, this one included, that is a class's body. */
  get enclosingClass(): Scope | undefined {
    return this.kind === "class" ? this : this.parent?.enclosingClass;
  }

  visit(node: SyntaxNode | undefined): void {
    if (!node) return;
    const visitor = this.#visitors.get(node.type);
    if (visitor) visitor(node, this);
    else this.visitChildren(node);
  }

  visitChildren(node: SyntaxNode | undefined, except?: SyntaxNode): void {
    for (const child of node?.children ?? []) if (child !== except) this.visit(child);
  }

  /** Binds a name here, hiding any outer one. */
  bind(name: string): Variable {
    return getOrCreate(this.variables, name, () => new Variable());
  }

  /** A class's members are in scope in its own body, but not in the bodies of its methods. */
  find(name: string): Variable | undefined {
    let isInFunction = false;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const variable = scope.kind === "class" && isInFunction ? undefined : scope.variables.get(name);
      if (variable) return variable;
      isInFunction ||= scope.kind !== "block";
    }
    return undefined;
  }

  lookUp(name: string): Expression {
    return this.find(name)?.value ?? this.file.unbound(name);
  }

  refer(usage: Usage, target: Lazy): void {
    this.file.addReference(this.owner, usage, target);
  }

  /** The object last declared here under this name. */
  objectNamed(name: string): ObjectDraft | undefined {
    return this.#objects?.get(name);
  }

  /** Makes an object, and adds it to what `variable` may hold. */
  declare(name: string, kind: ObjectKind, site: Site, variable = this.bind(name)): ObjectDraft {
    const object = this.file.addObject(name, kind, this.owner, site);
    this.#objects ??= new Map();
    this.#objects.set(name, object);
    variable.declare(() => object.expression);
    return object;
  }

  /** Declares a function, or extends the overloads or the accessor that it continues. */
  declareCallable(
    name: string,
    kind: ObjectKind,
    site: Site,
    form: ObjectDraft["awaits"],
    variable?: Variable,
  ): ObjectDraft {
    const earlier = this.objectNamed(name);
    const continues = earlier?.awaits === "overload" || (earlier?.awaits === "accessor" && form === "accessor");
    const object = earlier && continues ? earlier : this.declare(name, kind, site, variable);
    if (continues) {
      const [before, added] = [object.layout, this.file.layoutOf(site)];
      // The implementation speaks for its overloads; a getter speaks for its setter.
      const main = form ? before : added;
      object.layout = { ...main, start: before.start, end: added.end, doc: main.doc ?? before.doc };
    }
    object.awaits = form;
    return object;
  }
}
