// One walk of a file's tree, which lists its functions, their variables, and its calls.
import { getOrCreate, isCallable, isType, shortName } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { Clues } from "./clues.ts";
import type { Reader } from "./reader.ts";
import type { WrittenBinding, WrittenCall, WrittenFunction } from "./syntax.ts";

import { traitsOf } from "./words.ts";

/** In characters. */
const SHORT_FUNCTION = 400;
const SHORT_RESULT = 40;

/** A function, or the top level of the file. */
export interface Routine {
  node: SyntaxNode | undefined;
  written: WrittenFunction | undefined;
  parent: Routine | undefined;
  /** Undefined for a literal that is no object. */
  object: ObjectDraft | undefined;
  /** Its own object, or the one around it. */
  owner: ObjectDraft;
  id: string;
  /** Those that declare a name here. */
  bindings: Binding[];
  returns: SyntaxNode[];
}

export interface Binding {
  node: SyntaxNode;
  written: WrittenBinding;
  routine: Routine;
}

export interface FoundCall {
  node: SyntaxNode;
  written: WrittenCall;
  routine: Routine;
}

/** The scope in which a node was walked, or else the nearest node around it. */
function scopeOf(node: SyntaxNode, root: Scope): Scope {
  let walked: SyntaxNode | undefined = node;
  while (walked && !walked.scope) walked = walked.parent;
  return (walked?.scope as Scope | undefined) ?? root;
}

export const typeAround = (object: ObjectDraft | undefined): ObjectDraft | undefined =>
  !object || isType(object) ? object : typeAround(object.parent);

export class Survey {
  readonly reader: Reader;
  readonly root: Scope;
  readonly file: FileDraft;
  readonly trees: readonly SyntaxNode[];
  readonly top: Routine;
  readonly routines = new Map<SyntaxNode, Routine>();
  /** Inner ones first. */
  readonly calls: FoundCall[] = [];
  /** Those that declare no local variable. */
  readonly assignments: Binding[] = [];
  readonly imports: string[] = [];
  readonly #clues: Clues;
  readonly #claimed = new Set<ObjectDraft>();
  readonly #literals = new Map<ObjectDraft, number>();

  constructor(trees: readonly SyntaxNode[], text: string, reader: Reader, root: Scope) {
    this.#clues = new Clues(text, root.file, reader);
    this.reader = reader;
    this.trees = trees;
    this.root = root;
    this.file = root.file;
    const { module } = root.file;
    const unwritten = { node: undefined, written: undefined, parent: undefined };
    this.top = { ...unwritten, object: module, owner: module, id: module.key, bindings: [], returns: [] };
    for (const tree of trees) this.#walk(tree, this.top);
  }

  scopeOf(node: SyntaxNode): Scope {
    return scopeOf(node, this.root);
  }

  routineAround(node: SyntaxNode): Routine {
    for (let outer = node.parent; outer; outer = outer.parent) {
      const routine = this.routines.get(outer);
      if (routine) return routine;
    }
    return this.top;
  }

  #walk(node: SyntaxNode, outer: Routine): void {
    const readers = this.reader.types.get(node.type);
    if (readers?.isInert) return;
    const written = readers?.function?.(node);
    const routine = written ? this.#enter(node, written, outer) : outer;
    const skipped = written && this.#isPlain(node, written, routine) ? written.body : undefined;
    for (const child of node.children) if (child.children.length > 0 && child !== skipped) this.#walk(child, routine);
    if (!readers) return;
    const call = readers.call?.(node);
    if (call) this.calls.push({ node, written: call, routine: outer });
    const [returned, imported] = [readers.returned?.(node), readers.imported?.(node)];
    if (returned) outer.returns.push(returned);
    if (imported) this.imports.push(imported);
    if (readers.bindings) for (const each of readers.bindings(node) ?? []) this.#bind({ node, written: each, routine });
  }

  /** Whether nothing in a function suggests an endpoint. A short one may only give a constant, or keep a parameter. */
  #isPlain(node: SyntaxNode, { result, isConstructor }: WrittenFunction, { object }: Routine): boolean {
    if (!object || isConstructor) return false;
    const isShort = result ? result.end - result.start < SHORT_RESULT : false;
    if (isShort || (node.end - node.start < SHORT_FUNCTION && traitsOf(shortName(object.name)).isAddressPart))
      return false;
    return !this.#clues.areIn(node, this.imports);
  }

  #bind(binding: Binding): void {
    const { declares, target, memberOf } = binding.written;
    const isLocal = declares && !memberOf && !typeOfField(this.file.objectAt(target));
    (isLocal ? binding.routine.bindings : this.assignments).push(binding);
  }

  #enter(node: SyntaxNode, written: WrittenFunction, parent: Routine): Routine {
    const { name, body, result } = written;
    const around = this.scopeOf(body?.first ?? body ?? node).owner;
    const named = name && this.file.objectAt(name);
    const isFirstInside = isCallable(around) && !this.#claimed.has(around) && around !== parent.owner;
    const object = named ?? this.file.objectOfNode.get(node) ?? (isFirstInside ? around : undefined);
    if (object) this.#claimed.add(object);
    const owner = object ?? around;
    const id = object?.key ?? `${owner.key}@f${this.#count(owner)}`;
    const routine = { node, written, parent, object, owner, id, bindings: [], returns: result ? [result] : [] };
    this.routines.set(node, routine);
    return routine;
  }

  #count(owner: ObjectDraft): number {
    const count = getOrCreate(this.#literals, owner, () => 0) + 1;
    this.#literals.set(owner, count);
    return count;
  }
}

/** The type that declares this field or constant. */
export const typeOfField = (object: ObjectDraft | undefined): ObjectDraft | undefined =>
  object?.parent && !isCallable(object) && isType(object.parent) ? object.parent : undefined;
