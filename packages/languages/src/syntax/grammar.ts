import type { Rewrite } from "./rewrite.ts";

/** A tree-sitter grammar, and the few facts about its text that are needed without a tree. */
export interface Grammar {
  /** The name of its `.wasm` file. */
  name: string;
  /** Unnamed tokens to keep on their parent. */
  keywords: ReadonlySet<string>;
  /** Node types whose insides do not matter. */
  leaves: ReadonlySet<string>;
  blocks: BlockSyntax;
  gaps?: GrammarGaps;
}

/** Valid syntax that a grammar does not know. */
export interface GrammarGaps {
  /** A quick guess that a source has some. It spares a failed parse, and finds forms that are misread with no error. */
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
