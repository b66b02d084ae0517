import { getOrCreate } from "@vital/model";
import type { Parser, Tree } from "web-tree-sitter";
import { type TreeCopier, treeCopier } from "./copy-tree.ts";
import type { Grammar } from "./grammar.ts";
import { countStep, limitErrorAfter } from "./limits.ts";
import { discardRuntime, explainAbort, loadGrammar, type Memory } from "./load-grammar.ts";
import { parseFile } from "./parse-file.ts";
import { errorsIn, type Parsed, type ParsePiece } from "./parsed.ts";

interface LoadedGrammar {
  parser: Parser;
  memory: Memory;
  copy: TreeCopier;
}

const CHUNK_UNITS = 4096;
/** The parser reports every few tokens. */
const STEPS_PER_REPORT = 32;

/** Given the whole text, the binding would cut it into chunks itself, and sometimes between a character's two units. */
const chunkAt = (text: string, start: number): string => {
  const end = start + CHUNK_UNITS;
  return text.slice(start, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
};

const loaded = new Map<string, Promise<LoadedGrammar>>();

async function load(grammar: Grammar): Promise<LoadedGrammar> {
  try {
    const { language, memory, parser } = await loadGrammar(grammar.name);
    return { parser, memory, copy: treeCopier(language, memory, grammar) };
  } catch (error) {
    // The next file asks again, since the cause may be temporary.
    loaded.delete(grammar.name);
    throw error;
  }
}

function treeOf(text: string, { parser, memory }: LoadedGrammar): Tree {
  let limitError: Error | undefined;
  const progressCallback = (): boolean => {
    limitError ??= limitErrorAfter(STEPS_PER_REPORT);
    return limitError !== undefined;
  };
  try {
    const tree = parser.parse((start) => chunkAt(text, start), null, { progressCallback });
    if (!tree) throw limitError;
    return tree;
  } catch (error) {
    // A runtime that has aborted fails every file after, and one that was stopped keeps all the memory that it took.
    discardRuntime();
    loaded.clear();
    throw explainAbort(error, memory);
  }
}

/** Gives a function that parses one file, keeping each syntax error to the declaration that holds it. */
export async function parserFor(grammar: Grammar): Promise<(source: string) => Parsed> {
  const loadedGrammar = await getOrCreate(loaded, grammar.name, () => load(grammar));
  return (source) => {
    const parsePiece: ParsePiece = (text, offset) => {
      countStep();
      const tree = treeOf(text, loadedGrammar);
      try {
        return { root: loadedGrammar.copy(tree, source, offset), errors: errorsIn(tree.rootNode, text, offset) };
      } finally {
        tree.delete();
      }
    };
    return parseFile(source, grammar, parsePiece);
  };
}
