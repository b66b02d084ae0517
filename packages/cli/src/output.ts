import { fstatSync, writeFileSync } from "node:fs";
import { notesAndCuts } from "@vital/describe";
import { VitalError } from "@vital/engine";
import { codeOf, messageOf, printable, printableLine, withoutCredentials } from "@vital/engine/transport";

const STDOUT = 1;

/** The reader closed the pipe, as `head` does. That is not a failure. */
export class ClosedPipe extends Error {}

/** Writes results, waiting whenever the reader is behind. */
export async function write(text: string): Promise<void> {
  try {
    // Node's stream for a file drops, with no error, whatever part of a write did not fit on the disk.
    if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, Buffer.from(text));
    else await toStream(text);
  } catch (cause) {
    if (codeOf(cause) === "EPIPE") throw new ClosedPipe();
    throw new VitalError("failure", `Cannot write the output (${messageOf(cause)}). Send it elsewhere.`, { cause });
  }
}

const toStream = (text: string): Promise<void> =>
  new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));

export const toJsonLine = (value: unknown): string => `${printable(JSON.stringify(value))}\n`;

/** Names and paths in the lines come from repos, so they are made safe for a terminal. */
const writeLines = (lines: string[]): Promise<void> => write(lines.map((line) => `${printableLine(line)}\n`).join(""));

/** Writes progress, warnings and errors. */
export function note(line: string): void {
  process.stderr.write(`${printableLine(withoutCredentials(line))}\n`);
}

export const repoAt = (name: string, commit: string | null): string =>
  commit ? `${name} at ${commit.slice(0, 10)}` : name;

/** A result: as JSON, or else in words, followed by what a limit left out. */
export function print<T extends object>(
  result: T,
  { json }: { json?: boolean },
  describe: (result: T) => string[],
): Promise<void> {
  if (json) return write(toJsonLine(result));
  return writeLines([...describe(result), ...notesAndCuts(result)]);
}
