import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { VitalError } from "@vital/engine";
import { codeOf, type JsonValue, MOST_IN_A_REQUEST, placed, readJsonValues } from "@vital/engine/transport";
import { decode } from "@vital/text";

export const nameOf = (file: string): string => (file === "-" ? "standard input" : file);

/** Reads a file, or standard input for `-`. */
export const readText = async (file: string): Promise<string> => decode(await readBytes(file));

export const readJson = async (file: string): Promise<JsonValue[]> =>
  readJsonValues(await readText(file), nameOf(file));

/** Runs the work for one line, and names that line in any error. */
export async function atLine<T>({ value, place }: JsonValue, work: (value: unknown) => Promise<T>): Promise<T> {
  try {
    return await work(value);
  } catch (cause) {
    throw placed(place, cause);
  }
}

async function readBytes(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY)
    throw new VitalError("usage", "There is no input. Name a file, or pipe it in.");
  try {
    if (file !== "-") checkSize((await stat(file)).size, file);
    // A pipe has no size until it ends, and may never end.
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      checkSize(size, file);
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    if (cause instanceof VitalError) throw cause;
    throw new VitalError("usage", `Cannot read ${file} (${codeOf(cause)}). Check the path.`, { cause });
  }
}

function checkSize(bytes: number, file: string): void {
  const most = MOST_IN_A_REQUEST.inputBytes;
  if (bytes > most) throw new VitalError("usage", `${nameOf(file)} is over ${most} bytes long. Give a part of it.`);
}
