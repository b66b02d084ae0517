import type { SyntaxNode } from "./node.ts";
import type { Rewrite } from "./rewrite.ts";

/** A tree-sitter grammar, and the few facts about its text that are needed without a tree. */
export type Grammar = FlatGrammar | NestedGrammar;

interface TreeShape {
  /** The name of its `.wasm` file. */
  name: string;
  /** Unnamed tokens to keep on their parent. */
  keywords: readonly string[];
  /** Unnamed tokens to keep as nodes, because their place matters. */
  tokens?: readonly string[];
  /** Node types whose insides do not matter. */
  leaves: readonly string[];
}

/** For a language whose declarations stand at the margin, so that those of a broken file can be parsed apart. */
export interface FlatGrammar extends TreeShape {
  blocks: BlockSyntax;
  gaps?: GrammarGaps;
}

/** For a language whose declarations may lie deep in namespaces. A broken file has its brackets repaired instead. */
export interface NestedGrammar extends TreeShape {
  nesting: Nesting;
  /** Puts forms that the grammar knows, of the same length, in the place of macros and whatever else it cannot read. */
  prepare?(source: string): string;
  /** Completes the tree. `parse` gives the nodes of a text, if it has no error. */
  complete?(root: SyntaxNode, source: string, parse: ParseCleanly): void;
}

export type ParseCleanly = (text: string, offset: number) => readonly SyntaxNode[] | undefined;

export interface Nesting {
  /** Matches every literal and comment, since the brackets in those do not count. Its first group is the comment. */
  commentsAndLiterals: RegExp;
  /** For a language that closes blocks with a word. Matches every opener, and the closer. */
  words?: { pattern: RegExp; closer: string };
}

/** Valid syntax that a grammar does not know. */
export interface GrammarGaps {
  /** A quick guess that a source has some. It saves a failed parse, and finds forms that are misread with no error. */
  areLikely(source: string): boolean;
  /** Puts forms that the grammar knows in their place. */
  rewrite(source: string): Rewrite;
}

/** Enough of a language's shape to cut a broken file into declarations. */
export interface BlockSyntax {
  /** Matches an unindented line that starts a declaration. */
  declarationStart: RegExp;
  /** Matches a line, without its indentation, that starts a member of a class. */
  memberStart: RegExp;
  /** Matches a class or function from its start to the end of the line that opens its body. */
  header: RegExp;
  /** Completes a header into a declaration with an empty body. */
  emptyBody: string;
  /** Closes a body. */
  closer: string;
}
