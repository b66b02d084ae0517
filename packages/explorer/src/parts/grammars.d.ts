// The build writes this module from the languages' profiles, which cannot run in a browser. See `scripts/bundle-explorer.mjs`.
import type { LanguageFn } from "lowlight";

export interface Grammar {
  name: string;
  load(): Promise<{ default: LanguageFn }>;
}

/** By an extension, with its dot, or by a file's whole name. Both are in lower case. A second grammar is for scripts in markup. */
export declare const GRAMMARS: ReadonlyMap<string, Grammar[]>;
