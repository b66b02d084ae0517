import {
  compareText,
  type Expression,
  type FileFacts,
  type FormulaEntry,
  type Site as FormulaSite,
  getOrCreate,
  type Layout,
  MODULE_NAME,
  type ObjectKind,
  objectKey,
} from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { Narrowings } from "./narrowing.ts";
import { entriesOf, ObjectDraft } from "./object-draft.ts";
import { reachableFrom } from "./reachable.ts";
import type { SourceLines } from "./source-lines.ts";
import { Uses } from "./uses.ts";
import { type Combiner, type Lazy, once, Variable } from "./variable.ts";
import type { WriteTest } from "./writes.ts";

/** Where a declaration stands in the tree. */
export interface Site {
  /** All of it, with any `export`. */
  whole: SyntaxNode;
  name: SyntaxNode;
  /** Its first decorator, where that is no part of `whole`. */
  lead?: SyntaxNode;
  /** The offset of the signature's last character; by default, the name's. */
  signatureEnd?: number;
  /** Documentation inside it. The default is the comment above. */
  doc?: SyntaxNode;
  /** Such as `(int,String)`, in a language whose overloads are objects of their own. */
  parameterTypes?: string;
  /** Whether it is a test, or inside one, in a file that is not a test file. */
  isInlineTest?: boolean;
}

/** For a declaration whose signature ends where its body opens, or else where it ends itself. */
export const siteOf = (node: SyntaxNode, name: SyntaxNode): Site => ({
  whole: node,
  name,
  signatureEnd: node.field("body")?.start ?? node.end - 1,
});

export interface FormulaFacts {
  sites: FormulaSite[];
  formulas: FormulaEntry[];
  frameworks: number[];
}

const NO_FORMULAS: FormulaFacts = { sites: [], formulas: [], frameworks: [] };

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** Collects one file's facts while its tree is walked. */
export class FileDraft {
  readonly path: string;
  readonly module: ObjectDraft;
  readonly lines: SourceLines;
  readonly isWritten: WriteTest;
  readonly exports = new Map<string, Variable>();
  readonly wildcards: string[] = [];
  readonly uses = new Uses();
  readonly narrowings = new Narrowings();
  /** The objects that function and class expressions turned out to be. */
  readonly objectOfNode = new Map<SyntaxNode, ObjectDraft>();
  /** The values of lambdas and other expressions that have a scope of their own, and are no objects. */
  readonly lambdas = new Map<SyntaxNode, Lazy>();
  /** What the names that it shares start with. */
  namespace = "";
  readonly #shared = new Set<string>();
  readonly #objects: ObjectDraft[];
  readonly #objectsByName = new Map<number, ObjectDraft>();
  readonly #occurrences = new Map([[MODULE_NAME, 1]]);

  constructor(path: string, lines: SourceLines, isWritten: WriteTest) {
    this.isWritten = isWritten;
    this.path = path;
    this.lines = lines;
    const layout: Layout = { line: 1, start: 1, end: lines.count, signature: [1, 1], doc: null };
    const names = { key: MODULE_NAME, name: MODULE_NAME, descriptor: MODULE_NAME };
    this.module = new ObjectDraft(names, "module", undefined, layout);
    this.#objects = [this.module];
  }

  addObject(ownName: string, kind: ObjectKind, parent: ObjectDraft, site: Site): ObjectDraft {
    const under = (outer: string): string => (parent === this.module ? ownName : `${outer}.${ownName}`);
    const descriptor = under(parent.descriptor) + (site.parameterTypes ?? "");
    const occurrence = (this.#occurrences.get(descriptor) ?? 0) + 1;
    this.#occurrences.set(descriptor, occurrence);
    const names = { name: under(parent.name), descriptor, key: objectKey(descriptor, occurrence) };
    const object = new ObjectDraft(names, kind, parent, this.layoutOf(site));
    object.isInlineTest = site.isInlineTest || undefined;
    this.#objects.push(object);
    this.#objectsByName.set(site.name.start, object);
    return object;
  }

  get objects(): readonly ObjectDraft[] {
    return this.#objects;
  }

  /** The object that this name declares. */
  objectAt(name: SyntaxNode): ObjectDraft | undefined {
    return this.#objectsByName.get(name.start);
  }

  layoutOf({ whole, name, lead = whole, signatureEnd = name.start, doc }: Site): Layout {
    const [first, line, end] = [
      this.lines.lineAt(lead.start),
      this.lines.lineAt(name.start),
      this.lines.rangeOf(whole)[1],
    ];
    const comment = this.lines.commentAbove(lead);
    return {
      line,
      start: comment?.[0] ?? first,
      end: Math.max(end, line),
      signature: [first, Math.max(line, Math.min(end, this.lines.lineAt(signatureEnd)))],
      doc: doc ? this.lines.rangeOf(doc) : comment,
    };
  }

  exported(name: string, combine?: Combiner): Variable {
    return getOrCreate(this.exports, name, () => new Variable(combine));
  }

  /** An export that other files find by its name alone. */
  shared(name: string, combine?: Combiner): Variable {
    this.#shared.add(name);
    return this.exported(name, combine);
  }

  /** Records what an expression with a scope of its own evaluates to. */
  setValueOfNode(node: SyntaxNode, value: Lazy): void {
    this.lambdas.set(node, once(value));
  }

  /** What a function, a function type or a class turned out to be when it was walked. */
  valueOfNode(node: SyntaxNode): Expression | undefined {
    return this.objectOfNode.get(node)?.expression ?? this.lambdas.get(node)?.();
  }

  finish({ sites, formulas, frameworks } = NO_FORMULAS): Omit<FileFacts, "isClean"> {
    const declarations = this.#objects.map((object) => object.toDeclaration());
    declarations.sort((a, b) => compareText(a.key, b.key));
    const exports = entriesOf(this.exports);
    const reached = reachableFrom([...exports, ...formulas], declarations);
    return {
      surface: {
        declarations: declarations.filter(({ key }) => reached.has(key)),
        exports,
        wildcards: this.wildcards,
        formulas: unlessEmpty(formulas),
        frameworks: unlessEmpty(frameworks),
      },
      body: {
        declarations: declarations.filter(({ key }) => !reached.has(key)),
        ...this.uses.finish(),
        sites: unlessEmpty(sites),
      },
      // A language may declare its types before the rest.
      objects: this.#objects.map((object) => object.toPlacedObject()).sort((a, b) => a.start - b.start),
      shared: [...this.#shared].sort(),
    };
  }
}
