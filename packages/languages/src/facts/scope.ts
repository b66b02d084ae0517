import { type Expression, external, getOrCreate, type ObjectKind, typeVariable, type Usage } from "@vital/model";
import { countStep } from "../syntax/limits.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { FileDraft, Site } from "./file-draft.ts";
import type { ObjectDraft } from "./object-draft.ts";
import type { CallDetails } from "./uses.ts";
import { type Lazy, Variable } from "./variable.ts";

export type Visitor = (node: SyntaxNode, scope: Scope) => void;

/** What to do at each type of node. The children of any other type are visited in turn. */
export type Visitors = Readonly<Record<string, Visitor>>;

export const visitBlock: Visitor = (node, scope) => scope.enter("block").visitChildren(node);

/** For a declaration. One without a name, in a file that is being edited, is skipped. */
export const named =
  (visit: (node: SyntaxNode, name: SyntaxNode, scope: Scope) => void): Visitor =>
  (node, scope) => {
    const name = node.field("name");
    if (name) visit(node, name, scope);
  };

export const returnVisitor =
  (lowerValue: (node: SyntaxNode | undefined, scope: Scope) => Expression): Visitor =>
  (node, scope) => {
    scope.returns?.assign(() => lowerValue(node.first, scope));
    scope.visitChildren(node);
  };

/** Visits a name or a member access. `ownerField` holds what stands before the dot. */
export const referenceVisitor =
  (usage: Usage, lower: (node: SyntaxNode, scope: Scope) => Expression, ownerField?: string): Visitor =>
  (node, scope) => {
    if (usage === "value") scope.use(node, () => lower(node, scope));
    else scope.refer(usage, () => lower(node, scope));
    if (ownerField) scope.visit(node.field(ownerField));
  };

/** The last name of what is called. */
export type CalledName = Pick<SyntaxNode, "start" | "text">;

const LAST_WORD = /[\p{L}\p{N}_]*$/u;

type VisitorMap = ReadonlyMap<string, Visitor>;
type ScopeKind = "module" | "class" | "function" | "block";

/** A lexical scope, and the walk of the code inside it. */
export class Scope {
  readonly file: FileDraft;
  readonly kind: ScopeKind;
  /** The object that the code here belongs to. */
  readonly owner: ObjectDraft;
  readonly parent: Scope | undefined;
  /** The scope of the whole file. */
  readonly root: Scope;
  /** Gives the meaning of a name that no scope binds. Only the root's is used. */
  findUnbound: (name: string, from: Scope) => Expression = external;
  variables = new Map<string, Variable>();
  /** Where a `return` here goes. */
  returns: Variable | undefined;
  /** The type that a `return` here is expected to have. */
  expectedResult: Lazy | undefined;
  /** A value whose members are in scope here, as an extension's receiver's are. */
  receiver: Lazy | undefined;
  /** The qualified name of the namespace or the type that this scope opens. */
  qualifiedName: string | undefined;
  /** Namespaces and types whose every member is in scope here. */
  readonly opened: Lazy[] = [];
  /** The object that runs the code here. A decorator belongs to what it is on, but runs where that is declared. */
  caller: ObjectDraft;
  #objects: Map<string, ObjectDraft> | undefined;
  readonly #visitors: VisitorMap;

  constructor(file: FileDraft, visitors: VisitorMap, kind: ScopeKind = "module", owner = file.module, parent?: Scope) {
    this.file = file;
    this.#visitors = visitors;
    this.kind = kind;
    this.owner = owner;
    this.parent = parent;
    this.root = parent?.root ?? this;
    this.returns = kind === "block" ? parent?.returns : undefined;
    this.expectedResult = kind === "block" ? parent?.expectedResult : undefined;
    this.caller = kind === "block" && parent?.owner === owner ? parent.caller : owner;
  }

  enter(kind: ScopeKind, owner = this.owner): Scope {
    return new Scope(this.file, this.#visitors, kind, owner, this);
  }

  /** A scope for code that is written on an object, but runs here. */
  enterHeaderOf(object: ObjectDraft): Scope {
    const header = this.enter("block", object);
    header.caller = this.caller;
    return header;
  }

  /** The nearest scope, this one included, that is not a block. */
  get outsideBlocks(): Scope {
    return this.kind === "block" && this.parent ? this.parent.outsideBlocks : this;
  }

  /** The nearest scope, this one included, that is a class's body. */
  get enclosingClass(): Scope | undefined {
    return this.kind === "class" ? this : this.parent?.enclosingClass;
  }

  /** The nearest scope, this one included, that opens a namespace or a type; or else the file's. */
  get namespace(): Scope {
    return this.qualifiedName === undefined && this.parent ? this.parent.namespace : this;
  }

  /** This scope and those around it, innermost first. */
  get chain(): Scope[] {
    const scopes: Scope[] = [];
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) scopes.push(scope);
    return scopes;
  }

  visit(node: SyntaxNode | undefined): void {
    if (!node) return;
    countStep();
    node.scope = this;
    const visitor = this.#visitors.get(node.type);
    if (visitor) visitor(node, this);
    else this.visitChildren(node);
  }

  visitAll(...nodes: (SyntaxNode | undefined)[]): void {
    for (const node of nodes) this.visit(node);
  }

  visitChildren(node: SyntaxNode | undefined, except?: SyntaxNode): void {
    for (const child of node?.children ?? []) if (child !== except) this.visit(child);
  }

  /** Binds a name here, hiding any outer one. */
  bind(name: string): Variable {
    return getOrCreate(this.variables, name, () => new Variable());
  }

  /** Binds a name from an offset on. Before that, it still means what it did. */
  bindFrom(offset: number, name: string): Variable {
    const isNew = !this.variables.has(name);
    const variable = this.bind(name);
    if (isNew) variable.visibleFrom = offset;
    return variable;
  }

  /** Binds a type parameter, and gives its value. `id` replaces its name in facts. */
  bindTypeVariable(name: string, constraint: Lazy, id = name): Lazy {
    const variable = this.bind(name);
    variable.declare(() => typeVariable(id, constraint()));
    return () => variable.value;
  }

  /** A class's members are in scope in its own body, but not in the bodies of its methods. */
  find(name: string, offset = Number.POSITIVE_INFINITY): Variable | undefined {
    let isInFunction = false;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const variable = scope.kind === "class" && isInFunction ? undefined : scope.variables.get(name);
      if (variable && variable.visibleFrom <= offset) return variable;
      isInFunction ||= scope.kind !== "block";
    }
    return undefined;
  }

  lookUp(name: string, offset?: number): Expression {
    return this.find(name, offset)?.value ?? this.unbound(name);
  }

  unbound(name: string): Expression {
    return this.root.findUnbound(name, this);
  }

  refer(usage: Usage, target: Lazy): void {
    this.file.uses.addReference(this.owner.key, usage, target);
  }

  /** Like `refer`, for a value. It keeps the line on which the node ends, which in a chain is that of the last name. */
  use(node: SyntaxNode, target: Lazy, isWrite?: boolean): void {
    const isAssigned = isWrite === undefined && this.file.isWritten(node);
    this.file.uses.addUse({
      from: this.owner.key,
      line: this.file.lines.lineAt(node.end - 1),
      target,
      written: isAssigned ? LAST_WORD.exec(node.text.slice(-100))?.[0] : isWrite ? "" : undefined,
      name: isWrite === undefined && node.children.length === 0 ? node : undefined,
      scope: this,
    });
  }

  /** Whether a function around this scope binds the name, and not just to a variable of the module. */
  isLocal({ text, start }: SyntaxNode): boolean {
    for (let scope: Scope | undefined = this; scope?.outsideBlocks.kind === "function"; scope = scope.parent) {
      const variable = scope.variables.get(text) ?? scope.variables.get(`.${text}`);
      if (variable && variable.visibleFrom <= start) return variable !== this.root.variables.get(text);
    }
    return false;
  }

  call(name: CalledName, hasReceiver: boolean, callee: Lazy, details?: CallDetails): void {
    const line = this.file.lines.lineAt(name.start);
    this.file.uses.addCall({
      from: this.caller.key,
      line,
      start: name.start,
      name: name.text,
      hasReceiver,
      callee,
      ...details,
    });
    if (this.caller !== this.owner) this.refer("value", callee);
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
      // Overloads take their implementation's layout, and a setter takes its getter's.
      const main = form ? before : added;
      object.layout = { ...main, start: before.start, end: added.end, doc: main.doc ?? before.doc };
    }
    object.awaits = form;
    return object;
  }
}
