import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Language, Parser } from "web-tree-sitter";
import { grammarFile } from "../grammar-file.ts";

type TreeSitter = typeof import("web-tree-sitter");

/** Node has it, but only a browser's types describe it. */
declare const WebAssembly: { Memory: new (limits: typeof MEMORY) => object; RuntimeError: ErrorConstructor };

/** In pages of 64 KB. A file that needs more than a gigabyte is one that the grammar is lost in. */
const MEMORY = { initial: 512, maximum: 16_384 };

let runtime: Promise<TreeSitter> | undefined;

/** It is required and left out of the cache, since a module that was imported can never be replaced. */
async function startRuntime(): Promise<TreeSitter> {
  const require = createRequire(import.meta.url);
  const treeSitter: TreeSitter = require("web-tree-sitter");
  delete require.cache[require.resolve("web-tree-sitter")];
  await treeSitter.Parser.init({ wasmMemory: new WebAssembly.Memory(MEMORY), printErr: () => {} });
  return treeSitter;
}

/** A runtime that has aborted fails every file after. Says whether this error was such an end. */
export function discardRuntimeAfter(error: unknown): boolean {
  if (!(error instanceof WebAssembly.RuntimeError)) return false;
  runtime = undefined;
  return true;
}

/** Takes the name of a `.wasm` file. Each call makes a parser, which is meant to be kept. */
export async function loadGrammar(name: string): Promise<{ language: Language; parser: Parser }> {
  runtime ??= startRuntime();
  const treeSitter = await runtime;
  const language = await treeSitter.Language.load(await readFile(grammarFile(name)));
  return { language, parser: new treeSitter.Parser().setLanguage(language) };
}
