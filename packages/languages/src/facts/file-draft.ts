import {
  compareText,
  EXTERNAL,
  type Expression,
  type FileFacts,
  getOrCreate,
  type Layout,
  MODULE_NAME,
  type ObjectKind,
  objectKey,
  type Reference,
  type Usage,
} from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { entriesOf, ObjectDraft } from "./object-draft.ts";
import type { SourceLines } from "./source-lines.ts";
import { bounded, type Lazy, Variable } from "./variable.ts";

const MAX_REFERENCE_PARTS = 48;
const FORMS_THAT_NAME: ReadonlySet<string> = new Set(["declared", "name", "import", "member", "union"]);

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
}

/** Collects one file's facts while its tree is walked. */
export class FileDraft {
  readonly module: ObjectDraft;
  readonly lines: SourceLines;
  readonly exports = new Map<string, Variable>();
  readonly wildcards: string[] = [];
  /** The objects that function and class expressions turned out to be. */
  readonly objectOfNode = new Map<SyntaxNode, ObjectDraft>();
  /** What a name means if no scope binds it. */
  unbound: (name: string) => Expression = () => EXTERNAL;
  readonly #objects: ObjectDraft[];
  readonly #occurrences = new Map([[MODULE_NAME, 1]]);
  readonly #references: { from: ObjectDraft; usage: Usage; target: Lazy }[] = [];

  constructor(lines: SourceLines) {
    this.lines = lines;
    const layout: Layout = { line: 1, start: 1, end: lines.count, signature: [1, 1], doc: null };
    this.module = new ObjectDraft(MODULE_NAME, MODULE_NAME, "module", undefined, layout);
    this.#objects = [this.module];
  }

  addObject(ownName: string, kind: ObjectKind, parent: ObjectDraft, site: Site): ObjectDraft {
    const name = parent === this.module ? ownName : `${parent.name}.${ownName}`;
    const occurrence = (this.#occurrences.get(name) ?? 0) + 1;
    this.#occurrences.set(name, occurrence);
    const object = new ObjectDraft(objectKey(name, occurrence), name, kind, parent, this.layoutOf(site));
    this.#objects.push(object);
    return object;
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

  exported(name: string): Variable {
    return getOrCreate(this.exports, name, () => new Variable());
  }

  addReference(from: ObjectDraft, usage: Usage, target: Lazy): void {
    this.#references.push({ from, usage, target });
  }

  finish(): FileFacts {
    const declarations = this.#objects.map((object) => object.toDeclaration());
    return {
      surface: {
        declarations: declarations.sort((a, b) => compareText(a.key, b.key)),
        exports: entriesOf(this.exports),
        wildcards: this.wildcards,
      },
      references: this.#distinctReferences(),
      objects: this.#objects.map((object) => object.toPlacedObject()),
      shared: [],
    };
  }

  #distinctReferences(): Reference[] {
    const references = new Map<string, Reference>();
    for (const { from, usage, target: lower } of this.#references) {
      const lowered = lower();
      const target = FORMS_THAT_NAME.has(lowered[0]) ? bounded(lowered, MAX_REFERENCE_PARTS) : lowered;
      if (!FORMS_THAT_NAME.has(target[0])) continue;
      const reference = getOrCreate(references, usage + JSON.stringify(target), () => ({ usage, target, from: [] }));
      if (reference.from.at(-1) !== from.key) reference.from.push(from.key);
    }
    return [...references.values()];
  }
}
