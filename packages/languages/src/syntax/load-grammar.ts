import { readFile } from "node:fs/promises";
import type { Language, Parser } from "web-tree-sitter";
import { grammarFile } from "../grammar-file.ts";

let runtime: Promise<void> | undefined;

/** Takes the name of a `.wasm` file. Each call makes a parser, which is meant to be kept. */
export async function loadGrammar(name: string): Promise<{ language: Language; parser: Parser }> {
  const treeSitter = await import("web-tree-sitter");
  runtime ??= treeSitter.Parser.init();
  await runtime;
  const language = await treeSitter.Language.load(await readFile(grammarFile(name)));
  return { language, parser: new treeSitter.Parser().setLanguage(language) };
}
