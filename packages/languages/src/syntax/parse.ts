import { getOrCreate } from "@vital/model";
import type { Parser } from "web-tree-sitter";
import { type TreeCopier, treeCopier } from "./copy-tree.ts";
import type { Grammar } from "./grammar.ts";
import { discardRuntimeAfter, loadGrammar } from "./load-grammar.ts";
import { parseAroundGaps } from "./parse-around-gaps.ts";
import { parseNested } from "./parse-nested.ts";
import type { Parsed, ParsePiece } from "./recover.ts";

interface LoadedGrammar {
  parser: Parser;
  copy: TreeCopier;
}

class OutOfTime extends Error {}

const CHUNK_UNITS = 4096;
/** The parser reports every few tokens, and the clock is slow to read. */
const REPORTS_A_LOOK = 8;

/** Given the whole text, the binding would cut it into chunks itself, and sometimes between a character's two units. */
const chunkAt = (text: string, start: number): string => {
  const end = start + CHUNK_UNITS;
  return text.slice(start, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
};

const loaded = new Map<string, Promise<LoadedGrammar>>();

async function load(grammar: Grammar): Promise<LoadedGrammar> {
  const { language, memory, parser } = await loadGrammar(grammar.name);
  return { parser, copy: treeCopier(language, memory, grammar) };
}

/** Parses a file, keeping each syntax error to the declaration that holds it. Undefined if time runs out. */
export async function parse(source: string, grammar: Grammar, timeLimitMs: number): Promise<Parsed | undefined> {
  const { parser, copy } = await getOrCreate(loaded, grammar.name, () => load(grammar));
  const deadline = performance.now() + timeLimitMs;
  let reports = 0;
  const progressCallback = (): boolean => reports++ % REPORTS_A_LOOK === 0 && performance.now() > deadline;

  const parsePiece: ParsePiece = (text, offset) => {
    const tree = parser.parse((start) => chunkAt(text, start), null, { progressCallback });
    if (!tree) throw new OutOfTime();
    try {
      const top = tree.rootNode;
      const broken = top.isError ? [top] : top.hasError ? top.children.filter((child) => child.hasError) : [];
      return {
        root: copy(tree, source, offset),
        damage: broken.map((node) => ({ start: offset + node.startIndex, end: offset + node.endIndex })),
      };
    } finally {
      tree.delete();
    }
  };

  try {
    return "blocks" in grammar
      ? parseAroundGaps(source, grammar, parsePiece)
      : parseNested(source, grammar, parsePiece);
  } catch (error) {
    if (discardRuntimeAfter(error)) {
      loaded.clear();
      throw new Error("it ran out of memory", { cause: error });
    }
    // Left alone, the parser would resume this file when it is given the next.
    parser.reset();
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}
