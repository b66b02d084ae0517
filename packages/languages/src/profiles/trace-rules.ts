import type { Package } from "@vital/model";

/**
 * How a language's functions and files are written outside its source: in stack traces, and by its users. All of it is
 * optional, and `{ frames: [/at (?<name>\S+) \((?<path>\S+):(?<line>\d+)\)/] }` is enough to locate a trace.
 */
export interface TraceRules {
  /** The rows that are frames. Of its own forms with one precedence, the first that matches a row is used. */
  frames?: readonly (RegExp | FrameForm)[];
  /** Matches the files whose frames are its own, even in another language's form. */
  ownFiles?: RegExp;
  /** Whether its frames name no file but a cell, from whose top their lines count. */
  isInCells?: boolean;
  layout?: RowLayout;
  functions?: FunctionNames;
  paths?: PathRules;
  typed?: TypedText;
}

export interface FrameForm {
  /** Its named groups are those of `FrameText`. With the `g` flag, a row may hold several frames. */
  pattern: RegExp;
  /** Which end of a trace has the frame that failed. By default, the first. */
  innermost?: "first" | "last";
  /** By default, `unique`. */
  precedence?: Precedence;
  /** The form counts only in a text in which some row matches this. */
  requires?: RegExp;
  /** Completes a match, for example from the rows around it. Undefined if the match is no frame after all. */
  read?(groups: Partial<Record<string, string>>, rowAt: RowAt): FrameText | undefined;
}

/**
 * Decides between forms that match the same row. The earlier in this list wins, and then the longer match.
 * - `unique`: only this runtime writes such a row.
 * - `shared`: it also matches some other runtimes' frames.
 * - `loose`: it may match a part of any row.
 * - `fallback`: an error's message, a bare location, or a frame with no line.
 * - `nameOnly`: a function with no file.
 */
export type Precedence = "unique" | "shared" | "loose" | "fallback" | "nameOnly";

/** The row at an offset from a frame's own: -1 is the one above. Empty beyond the text's ends. */
export type RowAt = (offset: number) => string;

export interface FrameText {
  path?: string;
  line?: string;
  column?: string;
  /** Of the function, as the trace spells it. */
  name?: string;
  /** The dotted package that stands for the folders of a path that has none. */
  package?: string;
  /** The last word of the function that this frame called. */
  callee?: string;
  /** Present if the next row may quote the frame's code: what both rows start with, such as a log's prefix. */
  margin?: string;
  /** The frame's code, if it is quoted elsewhere. */
  source?: string;
}

/** For frames that are not one short, indented row each. */
export interface RowLayout {
  /** Matches the start of an unindented frame, by which a trace is recognised in a JSON string. */
  unindented?: RegExp;
  /** Matches the start of a row whose end is needed too. If it is very long, its middle is replaced with `…`. */
  keepsEnd?: RegExp;
  /** Joins the rows of a frame that starts on this row and was wrapped. */
  unwrap?(rowAt: RowAt): string | undefined;
}

/** How a frame's name leads to a function. By default, its words are compared with those of an object's name. */
export interface FunctionNames {
  /** What the compiler adds to a name. It is removed before the words are compared. */
  added?: RegExp;
  anonymous?: RegExp;
  constructors?: RegExp;
  /** In place of those three: what the source may call the function, likeliest first. Punctuation then counts too. */
  demangle?(name: string): SourceName[];
  /** Given if a frame with a column is named after how its function was called, which the source may never say. */
  callSites?: CallSites;
  /** For a frame with no file: the lists of qualifiers to try. A match by any but the first is only possible. */
  qualifiersToTry?(qualifiers: string[]): string[][];
  /** For a frame with no file: the names of its parameters, which tell overloads apart. */
  parameterNames?(name: string): string[] | undefined;
  /** Whether inlined code is given lines past the end of its file. */
  inlinesPastEnd?: boolean;
}

export interface SourceName {
  /** Outermost first, as the source spells them. The last may be dotted. Empty for code that has no name. */
  parts: string[];
  /** The last part is then the class. */
  isConstructor?: boolean;
}

export interface CallSites {
  /** Whether a frame could point at this column of a line of code. Columns count from 1. */
  isAt(code: string, column: number): boolean;
  /** Matches a line that gives a function this name, though it may be no object. */
  declarationOf(word: string): RegExp;
  /** What to do about a frame in a bundle. */
  bundleRemedy: string;
}

export interface PathRules {
  /** That of its packages, as `Package` has it. */
  ecosystem?: string;
  /** Each matches up to where an installed package's name starts. They need the `g` flag. */
  installed?: readonly RegExp[];
  /** The same for the runtime's own library, with the folder that has it in the runtime's repository. */
  library?: { installed: RegExp; source: string };
  /** Undoes what the installer did to the rest of such a path. A version such as `-1.2.3` is removed in any case. */
  restore?(installed: string): string;
  /** For each extension of build output, those of the files that it may be built from. */
  builtFrom?: Readonly<Record<string, readonly string[]>>;
  /** Captures the package that a line declares, if folders need not follow packages. */
  packageLine?: RegExp;
  /** Whether a frame may give a file's name alone, with no package. */
  mayOmitFolders?: boolean;
}

/** What users type or paste. Its language is unknown, so every language's rules are tried on it. */
export interface TypedText {
  /** The namespaces that may qualify a file's objects. `packages` are those whose folders hold the file. */
  namespacesOf?(file: { id: string; text: string; packages: Package[] }): string[];
  /** Words that stand before `::` and name no particular namespace, such as `self`. */
  relativeQualifiers?: readonly string[];
  /** Matches an operator at the end of a name. Its punctuation separates nothing. */
  operator?: RegExp;
  /** Matches an interactive prompt at the start of a row. */
  prompt?: RegExp;
  /** A file's name. Secrets are looked for in every paste as in such a file, since its quotes and comments are common. */
  commonSyntax?: string;
}
