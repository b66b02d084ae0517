import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { VitalError } from "@vital/engine";
import { codeOf, placed } from "@vital/engine/transport";

export interface JsonLine {
  value: unknown;
  /** For messages: `line 3 of hits.jsonl`. */
  place: string;
}

/** Reads a file, or standard input for `-`. Blank lines are passed over, but counted. */
export async function readJsonLines(file: string): Promise<JsonLine[]> {
  const name = file === "-" ? "standard input" : file;
  const lines = decode(await readBytes(file)).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    const place = `line ${index + 1} of ${name}`;
    try {
      return line.trim() ? [{ value: JSON.parse(line.trim()), place }] : [];
    } catch (cause) {
      throw new VitalError("usage", `${place}: This is not JSON. Write one JSON object on each line.`, { cause });
    }
  });
}

/** Runs the work for one line, and names that line in any error. */
export async function atLine<T>({ value, place }: JsonLine, work: (value: unknown) => Promise<T>): Promise<T> {
  try {
    return await work(value);
  } catch (cause) {
    throw placed(place, cause);
  }
}

async function readBytes(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY)
    throw new VitalError("usage", "There is no input. Name a file, or pipe JSON Lines in.");
  try {
    return await (file === "-" ? buffer(process.stdin) : readFile(file));
  } catch (cause) {
    throw new VitalError("usage", `Cannot read ${file} (${codeOf(cause)}). Check the path.`, {
      cause,
    });
  }
}

/** PowerShell redirects into UTF-16. */
function decode(bytes: Buffer): string {
  const encoding =
    bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
