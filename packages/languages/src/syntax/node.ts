import { countStep } from "./limits.ts";

/** Offsets in a source text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

const NONE: readonly never[] = [];

/** A named node of a syntax tree, copied out of WebAssembly so that reading it is cheap. Each read counts as a step. */
export class SyntaxNode {
  readonly type: string;
  /** The field of its parent that it fills. */
  readonly role: string | null;
  start: number;
  end: number;
  parent: SyntaxNode | undefined = undefined;
  children: readonly SyntaxNode[] = NONE;
  /** Those of its unnamed tokens that the grammar asks to keep, such as `static`. */
  keywords: readonly string[] = NONE;
  /** Where a walk notes the scope in which it met the node. */
  scope: object | undefined = undefined;
  readonly #source: string;

  constructor(type: string, role: string | null, start: number, end: number, source: string) {
    countStep();
    this.type = type;
    this.role = role;
    this.start = start;
    this.end = end;
    this.#source = source;
  }

  get text(): string {
    countStep();
    return this.#source.slice(this.start, this.end);
  }

  get first(): SyntaxNode | undefined {
    countStep();
    return this.children[0];
  }

  get last(): SyntaxNode | undefined {
    countStep();
    return this.children.at(-1);
  }

  field(role: string): SyntaxNode | undefined {
    countStep();
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    countStep();
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    countStep();
    return this.children.find((child) => child.type === type);
  }

  childrenOfType(type: string): SyntaxNode[] {
    countStep();
    return this.children.filter((child) => child.type === type);
  }

  addKeyword(keyword: string): void {
    if (!this.has(keyword)) this.keywords = [...this.keywords, keyword];
  }

  has(keyword: string): boolean {
    return this.keywords.includes(keyword);
  }

  append(child: SyntaxNode): void {
    child.parent = this;
    const children = this.children as SyntaxNode[];
    // A push makes room for some twenty, and few nodes have more than two.
    if (children.length === 0) this.children = [child];
    else if (children.length === 1) this.children = [children[0] as SyntaxNode, child];
    else children.push(child);
  }

  replaceChildren(children: readonly SyntaxNode[]): void {
    this.children = NONE;
    for (const child of children) this.append(child);
  }
}
