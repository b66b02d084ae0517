// A notebook's JSON, of nbformat 3 or 4, to the text that is stored: its cells' source, and nothing that a run changes.
import { type CellSource, decode, joinCells, toLf } from "@vital/text";
import { languageNamed } from "./kernels.ts";
import { thinJson } from "./thin-json.ts";

const WANTED: ReadonlySet<string> = new Set([
  ...["cells", "worksheets", "cell_type", "source", "input", "level"],
  ...["metadata", "kernelspec", "language_info", "language", "name"],
  ...["vscode", "languageId", "polyglot_notebook", "dotnet_interactive", "kernelName"],
]);
/** Pictures may be written into a cell's source, and are taken out only once it has been parsed. */
const MOST_MIB = 128;
const INLINE_DATA = /(?<=;base64,)[A-Za-z\d+/]{200}[A-Za-z\d+/=]*/g;

const BROKEN = {
  reason: "not a valid notebook: if it has conflict markers or was cut short, restore it and save it again",
};
const TOO_LARGE = { reason: `too large: over ${MOST_MIB} MiB without its outputs; split it` };

export function readNotebook(chunks: Iterable<Buffer>): string | { reason: string } {
  const json = thinJson(asUtf8(chunks), WANTED, MOST_MIB * 2 ** 20);
  if (!json) return TOO_LARGE;
  const notebook = parsed(decode(json));
  const sheets = at(notebook, "worksheets");
  const cells = Array.isArray(sheets) ? sheets.flatMap((sheet) => at(sheet, "cells") ?? []) : at(notebook, "cells");
  if (!Array.isArray(cells)) return BROKEN;
  const kernel = kernelLanguageOf(at(notebook, "metadata"));
  return joinCells(cells.map((cell) => cellOf(cell, kernel)));
}

/** A cell's source as it is stored. */
export const storedSource = (written: string): string =>
  toLf(written).replace(INLINE_DATA, "…").replaceAll("\0", "\uFFFD").toWellFormed();

/** PowerShell writes UTF-16, with a byte order mark. */
function* asUtf8(chunks: Iterable<Buffer>): Iterable<Buffer> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for (const chunk of chunks) {
    convert ??= converterFor(chunk.toString("hex", 0, 2));
    yield convert(chunk);
  }
}

function converterFor(start: string): (chunk: Buffer) => Buffer {
  if (start !== "fffe" && start !== "feff") return (chunk) => chunk;
  const decoder = new TextDecoder(start === "fffe" ? "utf-16le" : "utf-16be");
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const at = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((outer, key) => (outer as Record<string, unknown> | null | undefined)?.[key], value);

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === "string" && value.trim() !== "");

function kernelLanguageOf(metadata: unknown): string {
  const stated = firstText(
    at(metadata, "kernelspec", "language"),
    at(metadata, "language_info", "name"),
    at(metadata, "language"),
  );
  // A kernel's own name is most often that of somebody's environment.
  const ofName = /^(?:ir|julia|bash|scala)\b/.exec(firstText(at(metadata, "kernelspec", "name")) ?? "")?.[0];
  return stated ?? ofName ?? "python";
}

function cellOf(cell: unknown, kernel: string): CellSource {
  const [type, metadata] = [at(cell, "cell_type"), at(cell, "metadata")];
  const pieces = [at(cell, "source") ?? at(cell, "input")].flat().filter((piece) => typeof piece === "string");
  const source = storedSource(pieces.join(""));
  if (type === "heading") {
    const level = Math.min(Math.max(Number(at(cell, "level")) || 1, 1), 6);
    return { language: "markdown", source: `${"#".repeat(level)} ${source.replaceAll("\n", " ")}` };
  }
  if (type !== "code") return { language: type === "markdown" ? type : "raw", source };
  const own = firstText(
    at(metadata, "polyglot_notebook", "kernelName"),
    at(metadata, "dotnet_interactive", "language"),
    at(metadata, "vscode", "languageId"),
  );
  return { language: languageNamed(own ?? kernel), source };
}
