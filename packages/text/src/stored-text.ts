// What both stores do to a file's text before they hand it out.
import { type FileRef, fileId, hashText, type Ledger, type SourceFile, VitalError } from "@vital/model";

/** Earlier extractors stored source with its secrets. */
const FIRST_TO_REDACT_SOURCE = 5;

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export interface StoredText extends FileRef {
  /** As bytes, if the store cannot be trusted to decode what is damaged. */
  text: string | Uint8Array;
  hash: string;
  extractor: number;
  dirty: boolean;
}

const isIntact = ({ text, hash }: StoredText): boolean => hashText(text) === hash;

export const damagedPaths = (stored: StoredText[]): string[] =>
  stored.filter((file) => !isIntact(file)).map(({ path }) => path);

export async function findDamagedTexts(ledger: Ledger): Promise<FileRef[]> {
  const damaged: FileRef[][] = [];
  for (const { name: repo } of await ledger.repos()) {
    damaged.push((await ledger.damagedIn(repo)).map((path) => ({ repo, path })));
  }
  return damaged.flat();
}

export function describeDamage(files: FileRef[]): string {
  const others = files.length > 1 ? ` and of ${files.length - 1} more` : "";
  return `The stored text of ${files.slice(0, 1).map(fileId)}${others} is damaged. Run "vital index" to repair it.`;
}

export class DamagedText extends VitalError {
  readonly files: FileRef[];

  constructor(files: FileRef[]) {
    super("failure", describeDamage(files));
    this.files = files.map(({ repo, path }) => ({ repo, path }));
  }
}

const toSourceFile = ({ repo, path, text, dirty }: StoredText): SourceFile => ({
  repo,
  path,
  text: typeof text === "string" ? text : UTF8.decode(text),
  dirty,
});

/** A writer goes on without a damaged text, since it may be about to replace it. */
export const textsForWriter = (stored: StoredText[]): SourceFile[] => stored.filter(isIntact).map(toSourceFile);

export function textsForReader(stored: StoredText[], redacted: (text: string, path: string) => string): SourceFile[] {
  const damaged = stored.filter((file) => !isIntact(file));
  if (damaged.length > 0) throw new DamagedText(damaged);
  return stored.map((file) => {
    const source = toSourceFile(file);
    return file.extractor < FIRST_TO_REDACT_SOURCE ? { ...source, text: redacted(source.text, file.path) } : source;
  });
}
