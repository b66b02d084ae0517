import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Language, Parser } from "web-tree-sitter";
import { grammarFile } from "../grammar-file.ts";

type TreeSitter = typeof import("web-tree-sitter");

interface Runtime {
  treeSitter: TreeSitter;
  memory: { buffer: ArrayBuffer };
}

/** Node has it, but only a browser's types describe it. */
declare const WebAssembly: {
  Memory: new (limits: typeof MEMORY) => Runtime["memory"];
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
  RuntimeError: ErrorConstructor;
};

/** In pages of 64 KB. A file that needs more than a gigabyte is one that the grammar is lost in. */
const MEMORY = { initial: 512, maximum: 16_384 };

let runtime: Promise<Runtime> | undefined;

/** At once: after waiting for WebAssembly, Node also waits for its optimiser, for a quarter of a small update's time. */
const compiled = (file: string | URL): object => new WebAssembly.Module(readFileSync(file));

/** It is required and left out of the cache, since a module that was imported can never be replaced. */
async function startRuntime(): Promise<Runtime> {
  const require = createRequire(import.meta.url);
  const treeSitter: TreeSitter = require("web-tree-sitter");
  delete require.cache[require.resolve("web-tree-sitter")];
  const memory = new WebAssembly.Memory(MEMORY);
  const module = compiled(require.resolve("web-tree-sitter/web-tree-sitter.wasm"));
  await treeSitter.Parser.init({
    wasmMemory: memory,
    printErr: () => {},
    instantiateWasm: (imports: object, done: (instance: object, module: object) => void) =>
      done(new WebAssembly.Instance(module, imports), module),
  });
  return { treeSitter, memory };
}

/** A runtime that has aborted fails every file after. Says whether this error was such an end. */
export function discardRuntimeAfter(error: unknown): boolean {
  if (!(error instanceof WebAssembly.RuntimeError)) return false;
  runtime = undefined;
  return true;
}

/** Takes the name of a `.wasm` file. Each call makes a parser, which is meant to be kept. */
export async function loadGrammar(
  name: string,
): Promise<{ language: Language; parser: Parser } & Pick<Runtime, "memory">> {
  runtime ??= startRuntime();
  const { treeSitter, memory } = await runtime;
  const language = treeSitter.Language.loadSync(compiled(grammarFile(name)));
  return { language, memory, parser: new treeSitter.Parser().setLanguage(language) };
}
