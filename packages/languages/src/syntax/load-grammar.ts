import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { messageOf, VitalError } from "@vital/model";
import type { Language, Parser } from "web-tree-sitter";
import { grammarFile } from "../grammar-file.ts";
import { outOfMemory } from "./limits.ts";

type TreeSitter = typeof import("web-tree-sitter");

export interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

interface Runtime {
  treeSitter: TreeSitter;
  memory: Memory;
}

/** Node has it, but only a browser's types describe it. */
declare const WebAssembly: {
  Memory: new (limits: typeof MEMORY) => Memory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
  RuntimeError: ErrorConstructor;
};

const PAGE_BYTES = 65_536;
/** In pages. A file that needs more than a gigabyte is one that the grammar cannot handle. */
const MEMORY = { initial: 512, maximum: 16_384 };

/** V8 reserves about 10 GB of addresses for each WebAssembly memory, unless it is given this flag. */
const MEMORY_REMEDY =
  'Free some memory, and try again. Under "ulimit -v", lift the limit or set NODE_OPTIONS=--disable-wasm-trap-handler.';
const FILES_REMEDY = 'Check the disk and "ulimit -n", or install Vital again.';

let runtime: Promise<Runtime> | undefined;

/** Synchronous, because an awaited compile also waits for V8's optimiser: a quarter of a small update's time. */
const compiled = (file: string | URL): object => new WebAssembly.Module(readFileSync(file));

/** Loaded with `require` and removed from its cache, so that a runtime that has aborted can be replaced. */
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

/** The next grammar is loaded into a new one. */
export function discardRuntime(): void {
  runtime = undefined;
}

/** The parser aborts when it is refused memory: by its own limit, which is the file's fault, or else by the machine. */
export function explainAbort(error: unknown, memory: Memory): unknown {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  try {
    memory.grow(MEMORY.maximum - memory.buffer.byteLength / PAGE_BYTES);
    return outOfMemory(error);
  } catch (cause) {
    return new VitalError("failure", `The machine has no more memory for the parser. ${MEMORY_REMEDY}`, { cause });
  }
}

/** Takes the name of a `.wasm` file. Each call makes a parser, which is meant to be kept. */
export async function loadGrammar(name: string): Promise<{ language: Language; parser: Parser; memory: Memory }> {
  try {
    runtime ??= startRuntime();
    const { treeSitter, memory } = await runtime;
    const language = treeSitter.Language.loadSync(compiled(grammarFile(name)));
    return { language, memory, parser: new treeSitter.Parser().setLanguage(language) };
  } catch (cause) {
    discardRuntime();
    const [fault] = messageOf(cause).split("\n");
    const remedy =
      cause instanceof RangeError || cause instanceof WebAssembly.RuntimeError ? MEMORY_REMEDY : FILES_REMEDY;
    throw new VitalError("failure", `The parser for ${name} could not start (${fault}). ${remedy}`, { cause });
  }
}
