import { asides } from "@vital/describe";
import { VitalError } from "@vital/engine";
import { codeOf, printable, printableLine, withoutCredentials } from "@vital/engine/transport";

/** The reader has seen enough, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/** Writes results, waiting whenever the reader is behind. */
export async function write(text: string): Promise<void> {
  const error = await new Promise<Error | null | undefined>((resolve) => process.stdout.write(text, resolve));
  if (codeOf(error) === "EPIPE") throw new ClosedPipe();
  if (error) throw new VitalError("failure", `Cannot write the output (${error.message}). Send it elsewhere.`);
}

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
  return writeLines([...describe(result), ...asides(result)]);
}
