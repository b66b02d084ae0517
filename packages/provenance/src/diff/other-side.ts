// The index holds one side of a diff. This makes the other from it, since only that has what was added or removed.

import { redacted } from "@vital/languages/profiles";
import { distinct, type FileRef, fileId, groupBy, type RepoRecord } from "@vital/model";
import type { IndexedFile, Lookup } from "../lookup.ts";
import type { LocatedPart, Match } from "../match.ts";
import { emptySideOf, isWholeFile } from "./locate-diff.ts";
import type { Hunk } from "./read-diff.ts";
import { linesOn, type Side } from "./rows.ts";

/** A file as it is on the side of a change that the index does not hold. */
export interface OtherSide extends FileRef {
  side: Side;
  /** Undefined if there is no such file on that side. */
  text: string | undefined;
  /** Whether the diff does not say which repo has it, so that each which could has been given one. */
  isGuessed?: boolean;
}

type Placed = { hunk: Hunk; at: NonNullable<Match["hunk"]> };

const opposite = (side: Side): Side => (side === "after" ? "before" : "after");

/** `parts` are those of the hunks, in their order. */
export async function otherSidesOf(hunks: Hunk[], parts: LocatedPart[], lookup: Lookup): Promise<OtherSide[]> {
  const records = await lookup.records();
  const matched = parts.flatMap(({ matches }, index) =>
    matches.flatMap(({ hunk: at, spans: [first] }) => {
      const file = at ?? first?.object;
      return file ? { hunk: hunks[index] as Hunk, at, file } : [];
    }),
  );
  const files = await lookup.files(matched.map(({ file }) => file));
  const edited = [...groupBy(matched, ({ file }) => fileId(file))].flatMap(([id, own]) => {
    const placed = own.filter((entry): entry is typeof entry & Placed => entry.at !== undefined);
    return ofIndexedFile(files.get(id) as IndexedFile, own[0]?.hunk.paths ?? [], placed);
  });
  const repos = distinct(matched.map(({ file }) => file.repo));
  const candidates = records.filter(({ name }) => repos.length === 0 || repos.includes(name));
  const absent = hunks.filter((hunk, index) => parts[index]?.matches.length === 0 && isWholeFile(hunk));
  const whole = absent.flatMap((hunk) => ofAbsentFile(hunk, candidates));
  const indexed = await lookup.textsById(whole);
  const unindexed = whole.filter((file) => !indexed.has(fileId(file)));
  const keepsSecrets = (repo: string): boolean => records.some(({ name, redact }) => name === repo && redact === false);
  return [...edited, ...unindexed].map((file) =>
    file.text === undefined || keepsSecrets(file.repo) ? file : { ...file, text: redacted(file.text, file.path) },
  );
}

/** `paths` are the diff's: the new one, and then any other that it had. */
function ofIndexedFile(file: IndexedFile, paths: string[], placed: Placed[]): OtherSide[] {
  const { repo, path } = file;
  const fits = (written: string): boolean => `/${written}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${written}`);
  const own = paths.findIndex(fits);
  const held = placed[0]?.at.side ?? (own > 0 ? "before" : "after");
  const [side, alike] = [opposite(held), placed.filter(({ at }) => at.side === held)];
  const makesOrDeletes = ({ hunk }: Placed): boolean =>
    isWholeFile(hunk) && emptySideOf(hunk) === side && linesOn(held, hunk.rows).length >= file.text.lines.length;
  if (alike.some(makesOrDeletes)) return [{ repo, path, side, text: undefined }];
  const text = withOtherSide(file, alike);
  const moved = own < 0 ? undefined : movedPath(path, paths[own] as string, paths[1 - own]);
  if (moved === undefined) return alike.length > 0 ? [{ repo, path, side, text }] : [];
  return [
    { repo, path, side, text: undefined },
    { repo, path: moved, side, text },
  ];
}

/** A diff's paths may start above the indexed folder, or below it. */
function movedPath(path: string, written: string, other: string | undefined): string | undefined {
  if (other === undefined) return undefined;
  if (path.endsWith(written)) return path.slice(0, -written.length) + other;
  const prefix = written.slice(0, -path.length);
  return other.startsWith(prefix) ? other.slice(prefix.length) : undefined;
}

function withOtherSide({ text }: IndexedFile, placed: Placed[]): string {
  const isFilled = (line: string): boolean => line.trim() !== "";
  const pieces: string[][] = [];
  let done = 0;
  for (const { hunk, at } of placed.toSorted((a, b) => a.at.lines[0] - b.at.lines[0])) {
    const [held, other] = [linesOn(at.side, hunk.rows), linesOn(opposite(at.side), hunk.rows)];
    // A match starts and ends with text, and leaves out the blank lines at a side's ends.
    const [above, below] = [held.findIndex(isFilled), held.length - 1 - held.findLastIndex(isFilled)];
    const [start, end] = above < 0 ? [at.lines[0], at.lines[0]] : [at.lines[0] - 1 - above, at.lines[1] + below];
    // A merge has a hunk for each parent on the same lines, and the first parent is the one that it changes.
    if (pieces.length > 0 && start < done) continue;
    pieces.push(text.lines.slice(done, Math.max(done, start)), other);
    done = end;
  }
  return `${[...pieces.flat(), ...text.lines.slice(done)].join("\n")}\n`;
}

function ofAbsentFile(hunk: Hunk, candidates: RepoRecord[]): OtherSide[] {
  const [written = ""] = hunk.paths;
  const side = opposite(emptySideOf(hunk) ?? "after");
  const text = `${linesOn(side, hunk.rows).join("\n")}\n`;
  const around = candidates.filter(({ prefix }) => written.startsWith(prefix));
  const isGuessed = around.length > 1;
  return around.map(({ name: repo, prefix }) => ({ repo, path: written.slice(prefix.length), side, text, isGuessed }));
}
