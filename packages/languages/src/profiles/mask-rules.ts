import type { Node } from "web-tree-sitter";

/** How `vital eval` blanks a function. By default it empties the braces, and leaves the imports. */
export interface MaskRules {
  /** A whole body that names nothing. */
  stub?: string;
  /** The node types of a function's body. By default, `block`, `statement_block` and `compound_statement`. */
  blocks?: string[];
  /** For a body that has no braces around it. */
  boundsOf?(block: Node): BodyBounds;
  /** The first that parses the file with no error is used. By default, the profile's first grammar. */
  grammarsFor?(path: string): string[];
  /** For a language whose imports bind names. */
  imports?: ImportRules;
}

export interface BodyBounds {
  /** The offset at which the function's signature has ended. */
  headerEnd: number;
  /** The offsets between which its statements and comments lie. */
  from: number;
  to: number;
  /** The function's last row, counted from 0. */
  lastRow: number;
}

export interface ImportRules {
  /** The node types of import statements. */
  statements: string[];
  /** The node types that may use an imported name. */
  uses: string[];
  /** One node for each name that the statement binds. */
  bindingsIn(statement: Node): Node[];
  /** By default, a binding ends with the name that it binds. */
  nameOf?(binding: Node): string | undefined;
  /** What takes the place of a statement that is removed. By default, nothing. */
  replacementOf?(statement: Node): string;
}
