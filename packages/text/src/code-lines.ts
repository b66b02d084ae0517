import type { FileRef, Ledger } from "@vital/model";
import { distinctFiles, fileId } from "@vital/model";
import { splitLines } from "./lines.ts";

const LABEL_LENGTH = 160;

/** A text's first line, short enough to print. */
export function labelOf(text: string): string {
  const [line = ""] = text.trim().split("\n", 1);
  return line.length > LABEL_LENGTH ? `${line.slice(0, LABEL_LENGTH).toWellFormed()}…` : line.trim();
}

/** Reads these files, and gives a way to quote any line of theirs. */
export async function codeLinesOf(refs: FileRef[], ledger: Ledger): Promise<(file: FileRef, line: number) => string> {
  const files = await ledger.files(distinctFiles(refs));
  const lines = new Map(files.map((file) => [fileId(file), splitLines(file.text)]));
  return (file, line) => labelOf(lines.get(fileId(file))?.[line - 1] ?? "");
}
