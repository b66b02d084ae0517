import { parse } from "jsonc-parser";

/** Takes comments and mistakes, as a file that is being edited has them. One that nests too deeply for the stack says nothing. */
export function readJson(text: string): unknown {
  try {
    return parse(text, [], { allowTrailingComma: true });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
