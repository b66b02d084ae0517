// Which calls and values are worth a formula. Nearly all are not, so the tests go by syntax and names alone.
import { type Framework, isDistinctive } from "@vital/model";
import { isCapitalised } from "../facts/names.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Local, Locals } from "./locals.ts";
import { nameOf, type Reader } from "./reader.ts";
import type { FoundCall, Routine, Survey } from "./survey.ts";
import type { WrittenCall, WrittenEntry } from "./syntax.ts";
import { isRelativePath, isRooted, isVerb, traitsOf } from "./words.ts";

/** How strongly a value suggests an address. */
const [NO, PERHAPS, SURELY] = [0, 1, 2];
const MOST_ARGUMENTS = 5;
const MOST_ENTRIES = 12;
const DEEPEST = 4;
const OWN_VERB = /^_?(do_?)?(get|post|put|patch|delete)(_?(json|async|list|resource))*$/i;

export class Triage {
  readonly used: ReadonlySet<Framework>;
  /** The calls that are sites. */
  readonly kept = new Set<SyntaxNode>();
  /** Those of them that some rule may describe. */
  readonly described = new Set<SyntaxNode>();
  readonly #reader: Reader;
  readonly #locals: Locals;
  readonly #keepers: Framework[];
  readonly #hasRouters: boolean;
  readonly #mayHaveRouters: boolean;
  readonly #isNested: boolean;
  readonly #isRead: boolean;
  readonly #callableLibraries: string[];
  /** The sites that may make an object and give it an address. */
  readonly #constructed = new Set<SyntaxNode>();
  readonly #hints = new Map<Local, number>();

  constructor({ reader, file, imports, calls }: Survey, locals: Locals) {
    this.#reader = reader;
    this.#locals = locals;
    this.used = reader.usedBy(file.path, imports);
    const used = [...this.used];
    this.#keepers = used.filter(({ keeps }) => keeps);
    this.#hasRouters = used.some(({ routers }) => routers);
    this.#isNested = used.some(({ isNested }) => isNested);
    this.#mayHaveRouters =
      this.#hasRouters ||
      this.#isNested ||
      reader.syntax.frameworks.some(({ isGlobal, routers }) => isGlobal && routers);
    this.#isRead = reader.syntax.frameworks.some(({ reads }) => reads?.test(file.path));
    const callable = reader.rulesFor("()").filter(({ framework }) => this.used.has(framework));
    this.#callableLibraries = callable.flatMap(({ framework }) => framework.libraries ?? []);
    for (const call of calls) if (this.#isSite(call)) this.kept.add(call.node);
  }

  /** Whether a name that is given this value may take part in an address, a router or a client. */
  matters(name: string, value: SyntaxNode, routine: Routine): boolean {
    return (
      this.#isRead || this.mattersByName(name) || this.#hint(value, routine, 0) > NO || this.#isMade(value, routine, 0)
    );
  }

  mattersByName(name: string, decorators: readonly SyntaxNode[] = []): boolean {
    const { isAddressPart, isClient, isRouter } = traitsOf(name);
    return isAddressPart || isClient || isRouter || decorators.some((decorator) => this.described.has(decorator));
  }

  /** Whether a constructor gives its base what may be an address: a short string is often a resource's name. */
  passesAddress({ written, routine }: FoundCall): boolean {
    const isText = (value: SyntaxNode): boolean => this.#reader.shape(value)?.is === "text";
    return this.#hintAmong(written, routine, 0) > NO || written.values.some(isText);
  }

  mayPassRouter({ receiver, values }: WrittenCall): boolean {
    const isNamedSo = (node: SyntaxNode | undefined): boolean => traitsOf(this.#lastName(node)).isRouter;
    return this.#mayHaveRouters || isNamedSo(receiver) || values.some(isNamedSo);
  }

  keepsRead(name: string, receiver: string): boolean {
    return this.#keepers.some(({ keeps }) => keeps?.(name, receiver, false));
  }

  get readsMembers(): boolean {
    return this.#keepers.length > 0;
  }

  #isSite({ node, written, routine }: FoundCall): boolean {
    const name = nameOf(written);
    const receiver = this.#lastName(written.receiver);
    if (this.#isDescribed(name, receiver, written, routine)) return Boolean(this.described.add(node));
    const { isChecker, isSender, isVerbLike } = traitsOf(name);
    if (written.isDecorator || isChecker) return false;
    if (!written.receiver && this.#reader.pureFunctions.has(name)) return false;
    for (const { keeps } of this.#keepers) if (keeps?.(name, receiver, true)) return true;
    if (written.receiver ? traitsOf(receiver).isClient || this.#isMade(written.receiver, routine, 0) : this.#isNested)
      return true;
    if (!name && this.#isMade(written.callee, routine, 0)) return true;
    if (written.values.length === 0 && !written.named?.length) return false;
    if (isSender || this.#hintAmong(written, routine, 0) >= (isVerbLike ? PERHAPS : SURELY)) {
      if (isCapitalised(name)) this.#constructed.add(node);
      return true;
    }
    if (this.#asksForResource(name, written, routine)) return true;
    return this.#hasRouters && written.values.some((value) => this.#isRouter(value, routine));
  }

  /** A client's own wrapper may be given a bare word, as in `this.get("users")`. */
  #asksForResource(name: string, { receiver, values: [first] }: WrittenCall, routine: Routine): boolean {
    const isText = first && OWN_VERB.test(name) && this.#reader.shape(first)?.is === "text";
    return Boolean(isText) && this.#locals.isThis(receiver, routine);
  }

  #isDescribed(name: string, receiver: string, written: WrittenCall, routine: Routine): boolean {
    const { frameworks, followsPattern } = this.#reader.meaningOf(name);
    if (frameworks.length === 0) return followsPattern || (!written.receiver && this.#isLibrary(name));
    if (written.isDecorator || frameworks.some((framework) => this.used.has(framework))) return true;
    const { isClient, isRouter, isAddressPart } = traitsOf(receiver);
    if (isClient || isRouter || traitsOf(name).isSender || isDistinctive(name)) return true;
    const mayBeUntyped = !this.#reader.syntax.importsTypes;
    if (mayBeUntyped && (isAddressPart || this.#hintAmong(written, routine, 0) > NO)) return true;
    return written.receiver !== undefined && this.#isMade(written.receiver, routine, 0);
  }

  /** Whether a call may be of a library itself, which is imported under a name like its own. */
  #isLibrary(name: string): boolean {
    return name.length > 1 && this.#callableLibraries.some((library) => library.includes(name.toLowerCase()));
  }

  #isRouter(node: SyntaxNode, routine: Routine): boolean {
    return traitsOf(this.#lastName(node)).isRouter || this.#isMade(node, routine, 0);
  }

  #lastName(node: SyntaxNode | undefined): string {
    const shape = node && this.#reader.shape(node);
    if (shape?.is === "same") return this.#lastName(shape.value);
    if (shape?.is === "name" || shape?.is === "member") return shape.name;
    const call = node && !shape ? this.#reader.call(node) : undefined;
    return call ? nameOf(call) : "";
  }

  /** Whether a value comes from a call that a rule may describe. */
  #isMade(node: SyntaxNode | undefined, routine: Routine, depth: number): boolean {
    if (!node || depth > DEEPEST || this.described.size + this.#constructed.size === 0) return false;
    if (this.described.has(node) || this.#constructed.has(node)) return true;
    const shape = this.#reader.shape(node);
    const isMade = (part: SyntaxNode | undefined): boolean => this.#isMade(part, routine, depth + 1);
    switch (shape?.is) {
      case "same":
        return isMade(shape.value);
      case "member":
        return isMade(shape.owner);
      case "fallback":
        return isMade(shape.preferred) || isMade(shape.otherwise);
      case "list":
        return shape.items.slice(0, MOST_ENTRIES).some(isMade);
      case "name": {
        const local = this.#locals.find(shape.name, routine);
        const [first] = local?.bindings ?? [];
        if (local?.parameter?.decorators?.some((decorator) => this.described.has(decorator))) return true;
        return first !== undefined && this.#isMade(first.written.value, first.routine, depth + 1);
      }
      default:
        return !shape && this.kept.has(node) && this.#isMade(this.#reader.call(node)?.receiver, routine, depth);
    }
  }

  #hintAmong({ values, named }: WrittenCall, routine: Routine, depth: number): number {
    let hint = NO;
    for (let index = 0; index < values.length && index < MOST_ARGUMENTS && hint < SURELY; index++)
      hint = Math.max(hint, this.#hint(values[index], routine, depth));
    return named && hint < SURELY ? Math.max(hint, this.#hintIn(named, routine, depth)) : hint;
  }

  #hintIn(entries: readonly WrittenEntry[], routine: Routine, depth: number): number {
    let hint = NO;
    for (let index = 0; index < entries.length && index < MOST_ENTRIES && hint < SURELY; index++) {
      const [name, value] = entries[index] as WrittenEntry;
      hint = Math.max(hint, hintOfName(name), this.#hint(value, routine, depth + 1));
    }
    return hint;
  }

  #hint(node: SyntaxNode | undefined, routine: Routine, depth: number): number {
    if (!node || depth > DEEPEST) return NO;
    const shape = this.#reader.shape(node);
    switch (shape?.is) {
      case "text":
        return this.#hintOfText(shape.parts, routine, depth);
      case "same":
        return this.#hint(shape.value, routine, depth);
      case "name":
        return Math.max(hintOfName(shape.name), this.#hintOfLocal(this.#locals.find(shape.name, routine)));
      case "member":
        return Math.max(hintOfName(shape.name), this.#hintOfOwner(shape.owner));
      case "item":
        return this.#hint(shape.owner, routine, depth + 1);
      case "either":
        return this.#best(shape.options, routine, depth);
      case "fallback":
        return this.#best([shape.preferred, shape.otherwise], routine, depth);
      case "list":
        return this.#best(shape.items, routine, depth);
      case "record":
        return this.#hintIn(shape.entries, routine, depth);
      case undefined:
        return this.#hintOfCall(node, routine, depth);
      default:
        return NO;
    }
  }

  /** In `routes.users.list`, it is the table that has the telling name. */
  #hintOfOwner(node: SyntaxNode | undefined, depth = 0): number {
    const shape = node && depth < DEEPEST ? this.#reader.shape(node) : undefined;
    if (shape?.is === "name") return hintOfName(shape.name);
    return shape?.is === "member" ? Math.max(hintOfName(shape.name), this.#hintOfOwner(shape.owner, depth + 1)) : NO;
  }

  #best(nodes: readonly (SyntaxNode | undefined)[], routine: Routine, depth: number): number {
    let hint = NO;
    for (let index = 0; index < nodes.length && index < MOST_ARGUMENTS && hint < SURELY; index++)
      hint = Math.max(hint, this.#hint(nodes[index], routine, depth + 1));
    return hint;
  }

  #hintOfText(parts: readonly (string | SyntaxNode)[], routine: Routine, depth: number): number {
    const [first] = parts;
    const text = parts.length === 1 && typeof first === "string" ? first : this.#sketch(parts, depth);
    if (text.includes("/"))
      return isRooted(text) || /^(api|v\d+)\//.test(text) ? SURELY : isRelativePath(text) ? PERHAPS : NO;
    if (parts.length === 1) return text.length < 8 && isVerb(text) && text === text.toUpperCase() ? SURELY : NO;
    if (/\s/.test(text)) return NO;
    return this.#best(
      parts.filter((part) => typeof part !== "string"),
      routine,
      depth,
    );
  }

  #sketch(parts: readonly (string | SyntaxNode)[], depth: number): string {
    const textOf = (part: string | SyntaxNode): string => {
      const shape = typeof part === "string" || depth > 2 * DEEPEST ? undefined : this.#reader.shape(part);
      return typeof part === "string" ? part : shape?.is === "text" ? this.#sketch(shape.parts, depth + 1) : "{}";
    };
    return parts.map(textOf).join("");
  }

  /** A call that is passed on may build an address: by its name, from its receiver, or from its arguments. */
  #hintOfCall(node: SyntaxNode, routine: Routine, depth: number): number {
    const call = this.#reader.call(node);
    if (!call) return NO;
    const name = nameOf(call);
    const { isPure } = this.#reader.meaningOf(name);
    const ofReceiver = call.receiver && !this.kept.has(node) ? this.#hint(call.receiver, routine, depth + 1) : NO;
    const ofParts = isPure ? this.#hintAmong(call, routine, depth + 1) : NO;
    const ofFormat = isPure && call.values[0] && /^.?["'`](%[sv]|\{\w*\})+\/\w/.test(call.values[0].text) ? SURELY : NO;
    return Math.max(hintOfName(name), ofReceiver, ofParts, ofFormat);
  }

  #hintOfLocal(local: Local | undefined): number {
    if (!local || local.bindings.length === 0) return NO;
    const known = this.#hints.get(local);
    if (known !== undefined) return known;
    this.#hints.set(local, NO);
    const hints = local.bindings
      .slice(0, MOST_ARGUMENTS)
      .map(({ written, routine }) => this.#hint(written.value, routine, 1));
    this.#hints.set(local, Math.max(...hints));
    return Math.max(...hints);
  }
}

function hintOfName(name: string): number {
  const { isAddress, isAddressPart } = traitsOf(name);
  return isAddress ? SURELY : isAddressPart ? PERHAPS : NO;
}
