import { once } from "node:events";
import { printable, printableLine } from "@vital/engine/transport";

/** Writes results, waiting whenever the reader is behind. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export const toJsonLine = (value: unknown): string => `${printable(JSON.stringify(value))}\n`;

/** Names and paths in the lines come from repos, so they are made safe for a terminal. */
export const writeLines = (lines: string[]): Promise<void> =>
  write(lines.map((line) => `${printableLine(line)}\n`).join(""));

/** Writes progress, warnings and errors. */
export function note(line: string): void {
  process.stderr.write(`${printableLine(line)}\n`);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

export const repoAt = (name: string, commit: string | null): string =>
  commit ? `${name} at ${commit.slice(0, 10)}` : name;
