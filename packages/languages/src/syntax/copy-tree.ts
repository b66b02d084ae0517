import type { Language, Tree } from "web-tree-sitter";
import type { Grammar } from "./grammar.ts";
import { SyntaxNode } from "./node.ts";
import { FLAG, LEAF, type Production, RECORD, readGrammarTables, SLOT_BYTES } from "./tree-memory.ts";

/** Deeper nodes are hung from a shallower ancestor, so that walks of the copy can recurse. */
const MAX_DEPTH = 300;

type Treatment = "drop" | "keyword" | "leaf" | "branch";

/** Copies a tree of some text that stands at `offset` in `source`. */
export type TreeCopier = (tree: Tree, source: string, offset: number) => SyntaxNode;

type Shape = Pick<Grammar, "keywords" | "tokens" | "leaves">;

/** What a grammar's numbers mean. */
interface SymbolTable {
  types: string[];
  treatments: Treatment[];
  fields: (string | null)[];
  productions: Production[];
}

/** A subtree whose children are being read. Most are hidden, and their children are those of a node further up. */
class Frame {
  readonly outer: Frame | undefined;
  record = 0;
  /** The next child's slot, its place in the production, and the byte at which its padding starts. */
  slot = 0;
  place = 0;
  position = 0;
  /** The field that a hidden subtree fills, and so its children do. */
  field = 0;
  /** How many nodes lie above its children. */
  depth = 0;
  #inner: Frame | undefined;

  constructor(outer?: Frame) {
    this.outer = outer;
  }

  /** Each level reuses one frame, to avoid an allocation for every node. */
  enter(record: number, children: number, position: number, field: number, depth: number): Frame {
    this.#inner ??= new Frame(this);
    const inner = this.#inner;
    inner.record = record;
    inner.slot = record - SLOT_BYTES * children;
    inner.place = 0;
    inner.position = position;
    inner.field = field;
    inner.depth = depth;
    return inner;
  }
}

/**
 * Reads the parser's memory directly. The public cursor makes several calls into WebAssembly for each node, and using
 * it made a whole index 19 to 26% slower.
 */
export function treeCopier(language: Language, memory: { buffer: ArrayBuffer }, shape: Shape): TreeCopier {
  let symbols: SymbolTable | undefined;
  return (tree, source, offset) => {
    // A parse may have grown the memory, which detaches every earlier view.
    const view = new DataView(memory.buffer);
    const { id: rootSlot, endIndex } = tree.rootNode;
    symbols ??= symbolTableOf(language, shape, view, rootSlot);
    const root = new SyntaxNode("root", null, offset, offset + endIndex, source);
    copyChildren(view, view.getUint32(rootSlot, true), root, symbols, source);
    return root;
  };
}

function symbolTableOf(language: Language, shape: Shape, memory: DataView, rootSlot: number): SymbolTable {
  const { publicSymbols, productions } = readGrammarTables(memory, rootSlot);
  const typeOf = (symbol: number): string => language.types[symbol] || "ERROR";
  const treatmentOf = (symbol: number): Treatment => {
    const type = typeOf(symbol);
    if (shape.tokens?.includes(type)) return "leaf";
    if (!language.nodeTypeIsNamed(symbol)) return shape.keywords.includes(type) ? "keyword" : "drop";
    if (type.endsWith("comment")) return "drop";
    return shape.leaves.includes(type) ? "leaf" : "branch";
  };
  const [types, treatments] = [Array.from(publicSymbols, typeOf), Array.from(publicSymbols, treatmentOf)];
  return { types, treatments, fields: Array.from(language.fields, (field) => field ?? null), productions };
}

function copyChildren(memory: DataView, top: number, root: SyntaxNode, symbols: SymbolTable, source: string): void {
  const { types, treatments, fields, productions } = symbols;
  const ancestors = [root];
  const topChildren = top & 1 ? 0 : memory.getUint32(top + RECORD.childCount, true);

  for (let frame: Frame | undefined = new Frame().enter(top, topChildren, 0, 0, 1); frame; ) {
    if (frame.slot === frame.record) {
      frame = frame.outer;
      continue;
    }
    const { slot, position, depth }: Frame = frame;
    const production = productions[memory.getUint16(frame.record + RECORD.production, true)] as Production;
    const record: number = memory.getUint32(slot, true);
    const isLeaf = (record & 1) === 1;
    const flags = isLeaf ? memory.getUint8(slot + LEAF.flags) >> 1 : memory.getUint8(record + RECORD.flags);
    const padding = isLeaf ? memory.getUint8(slot + LEAF.padding) : memory.getUint32(record + RECORD.padding, true);
    const size = isLeaf ? memory.getUint8(slot + LEAF.size) : memory.getUint32(record + RECORD.size, true);
    const children: number = isLeaf ? 0 : memory.getUint32(record + RECORD.childCount, true);
    frame.slot += SLOT_BYTES;
    frame.position += padding + size;

    const isExtra = (flags & FLAG.extra) !== 0;
    const place = isExtra ? 0 : frame.place++;
    const isPlaced = !isExtra && place < production.aliases.length;
    const alias = isPlaced ? production.aliases[place] : 0;
    const field: number = (isPlaced && production.fields[place]) || (isExtra ? 0 : frame.field);
    if (!alias && !(flags & FLAG.visible)) {
      if (children > 0) frame = frame.enter(record, children, position, field, depth);
      continue;
    }

    const symbol =
      alias || (isLeaf ? memory.getUint8(slot + LEAF.symbol) : memory.getUint16(record + RECORD.symbol, true));
    const isError = symbol >= types.length;
    const type = isError ? "ERROR" : (types[symbol] as string);
    const treatment = isError ? "branch" : treatments[symbol];
    if (treatment === "keyword") ancestors[depth - 1]?.addKeyword(type);
    if (treatment === "keyword" || treatment === "drop") continue;

    const isTooDeep = depth > MAX_DEPTH && depth % (MAX_DEPTH / 2) === 1;
    const start = root.start + ((position + padding) >> 1);
    const node = new SyntaxNode(type, isTooDeep ? null : (fields[field] ?? null), start, start + (size >> 1), source);
    ancestors[isTooDeep ? MAX_DEPTH / 2 : depth - 1]?.append(node);
    if (treatment === "branch" && children > 0) {
      ancestors[depth] = node;
      frame = frame.enter(record, children, position, 0, depth + 1);
    }
  }
}
