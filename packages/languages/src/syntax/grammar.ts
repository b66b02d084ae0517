import type { Literals } from "@vital/text";
import type { Span, SyntaxNode } from "./node.ts";
import type { Rewrite } from "./rewrite.ts";

/** A tree-sitter grammar, and the few facts about its text that are needed without a tree. */
export interface Grammar {
  /** The name of its `.wasm` file. */
  name: string;
  /** Unnamed tokens to keep on their parent. */
  keywords: readonly string[];
  /** Unnamed tokens to keep as nodes, because their place matters. */
  tokens?: readonly string[];
  /** Node types whose insides do not matter. */
  leaves: readonly string[];
  layout: Layout;
  /** Puts forms that the grammar knows, of the same length, in the place of macros and whatever else it cannot read. */
  prepare?(source: string): string;
  /** Unlike `prepare`, these cost nothing in a file that parses. */
  gaps?: GrammarGaps;
  complete?(root: SyntaxNode, source: string, parser: PartParser): void;
}

/** Parses parts of a file that the grammar leaves as tokens. */
export interface PartParser {
  /** The nodes of a text that stands at `offset`, if it has no error. */
  cleanly(text: string, offset: number): readonly SyntaxNode[] | undefined;
  /** The nodes of some whole declarations. Their errors are the file's. */
  withRecovery(span: Span): readonly SyntaxNode[];
}

/** Enough of a language's shape to cut a broken file into declarations. */
export interface Layout {
  literals: Literals;
  /** For a language whose blocks have no brackets: a statement that may stand in any of them. */
  filler?: string;
  /** The word that closes such a block, if one does. */
  closer?: string;
  /** Whether a line starts the declaration that the next one goes on with, though both have one indentation. */
  isWrapped?(line: string, next: string): boolean;
  /** What a file needs before its first declaration. */
  prelude?: string;
}

/** Valid syntax that a grammar does not know. */
export interface GrammarGaps {
  /** A quick guess that a source has some. It saves a failed parse, and finds forms that are misread with no error. */
  areLikely?(source: string): boolean;
  /** Puts forms that the grammar knows in their place. */
  rewrite(source: string): Rewrite;
  /** The offsets of errors that the grammar would read past, and so lose the declaration after them. */
  unseenErrors?(source: string): number[];
}
