// How tree-sitter lays out a tree and a grammar in WebAssembly's memory: the structs of its subtree and parser
// headers, at 32 bits. This layout is not public API, so the version is pinned, and a test compares our copy of each
// tree with what the public cursor gives.

/** A slot holds the address of a subtree's record or, if its lowest bit is set, all of a small leaf. */
export const SLOT_BYTES = 8;

/** Offsets in a slot that holds a leaf. Each field is one byte. */
export const LEAF = { flags: 0, symbol: 1, padding: 6, size: 7 } as const;

/** Offsets in a record. Its children's slots lie just before it. Lengths are in bytes of UTF-16. */
export const RECORD = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 } as const;

/** In a record's flags. A leaf's are one bit higher. An extra, such as a comment, has no place in a production. */
export const FLAG = { visible: 1, extra: 4 } as const;

const GRAMMAR = {
  symbolCount: 4,
  aliasCount: 8,
  productionCount: 28,
  fieldCount: 32,
  aliasesEach: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  publicSymbols: 76,
  aliases: 84,
} as const;

/** What a rule says of its children, by their places. Zero is none. */
export interface Production {
  aliases: Uint16Array;
  fields: Uint16Array;
}

export interface GrammarTables {
  /** Several symbols may share a name. This gives the one that stands for them. */
  publicSymbols: Uint16Array;
  productions: Production[];
}

/** Takes the slot of a tree's root, which the address of its grammar follows. */
export function readGrammarTables(memory: DataView, rootSlot: number): GrammarTables {
  const grammar = memory.getUint32(rootSlot + SLOT_BYTES, true);
  const word = (offset: number): number => memory.getUint32(grammar + offset, true);
  const halves = (address: number, length: number): Uint16Array =>
    new Uint16Array(memory.buffer, address, length).slice();
  const places = memory.getUint16(grammar + GRAMMAR.aliasesEach, true);

  function fieldsOf(production: number): Uint16Array {
    const fields = new Uint16Array(places);
    if (word(GRAMMAR.fieldCount) === 0) return fields;
    const [first = 0, count = 0] = halves(word(GRAMMAR.fieldSlices) + 4 * production, 2);
    for (let index = first; index < first + count; index++) {
      const entry = word(GRAMMAR.fieldEntries) + 4 * index;
      const [place, isOfDescendant] = [memory.getUint8(entry + 2), memory.getUint8(entry + 3)];
      if (!isOfDescendant) fields[place] ||= memory.getUint16(entry, true);
    }
    return fields;
  }

  return {
    publicSymbols: halves(word(GRAMMAR.publicSymbols), word(GRAMMAR.symbolCount) + word(GRAMMAR.aliasCount)),
    productions: Array.from({ length: word(GRAMMAR.productionCount) }, (_, production) => ({
      aliases: production ? halves(word(GRAMMAR.aliases) + 2 * production * places, places) : new Uint16Array(places),
      fields: fieldsOf(production),
    })),
  };
}
