// Blames a file whose lines are not those that git counts, such as a notebook, by comparing its versions' text.
import { posix } from "node:path";
import type { BlameRequest } from "@vital/git";
import { bestBy, getOrCreate } from "@vital/model";
import { splitLines } from "@vital/text";
import type { CommitReader } from "./commit-reader.ts";
import { linesOf } from "./counterpart.ts";
import { FileHistory } from "./file-history.ts";
import { likeliestOrigin, matchLines } from "./match-lines.ts";

const MOST_FORMER_FILES = 50;
const LEAST_SHARED = 0.5;

/** A line that was asked about, and its index in the version at hand. */
interface Followed {
  line: number;
  index: number;
}

interface Source {
  commit: string;
  path: string;
  text: string;
}

/** Answers as `blameLines` does. It sees past a file's renames and moves within it, but not moves between files. */
export async function blameText(request: BlameRequest, reader: CommitReader): Promise<Map<number, string>> {
  const commits = new Map<number, string>();

  async function follow(path: string, from: string, wanted: Followed[]): Promise<void> {
    const file = await FileHistory.read(path, from, reader);
    const pending = new Map([[file.commits[0], wanted]]);
    for (const [commit, parents] of file.parents) {
      const followed = pending.get(commit);
      const text = followed && (await file.textAt(commit));
      if (!followed || text === undefined) continue;
      const sources: Source[] = [];
      for (const parent of parents) {
        const earlier = await file.textAt(parent);
        if (earlier !== undefined) sources.push({ commit: parent, path, text: earlier });
      }
      const former = sources.length > 0 ? sources : await formerFiles({ commit, path, text }, reader);
      if (!former) continue;
      const { inherited, own } = divide(followed, text, former, request.ignored.has(commit));
      for (const { line } of own) commits.set(line, commit);
      for (const [source, lines] of inherited) {
        if (source.path === path) pending.set(source.commit, [...(pending.get(source.commit) ?? []), ...lines]);
        else await follow(source.path, source.commit, lines);
      }
    }
  }

  const wanted = [...request.lines].map((line) => ({ line, index: line - 1 }));
  await follow(request.path, request.commit, wanted);
  return commits;
}

/** Tells the lines that a commit wrote from those that it had from each source. */
function divide(
  followed: Followed[],
  text: string,
  sources: Source[],
  isIgnored: boolean,
): { inherited: Map<Source, Followed[]>; own: Followed[] } {
  const same = sources.find((source) => source.text === text);
  if (same) return { inherited: new Map([[same, followed]]), own: [] };
  const later = splitLines(text);
  const matched = sources.map((source) => {
    const earlier = splitLines(source.text);
    return { source, earlier, origins: matchLines(later, earlier) };
  });
  const [inherited, own] = [new Map<Source, Followed[]>(), [] as Followed[]];
  for (const { line, index } of followed) {
    const guesses = isIgnored ? matched : [];
    const found = [
      ...matched.map(({ source, origins }) => ({ source, at: origins[index] })),
      ...guesses.map(({ source, origins, earlier }) => ({
        source,
        at: likeliestOrigin(index, origins, later, earlier),
      })),
    ].find(({ at }) => at !== undefined);
    if (found?.at === undefined) own.push({ line, index });
    else getOrCreate(inherited, found.source, () => []).push({ line, index: found.at });
  }
  return { inherited, own };
}

/** The file that a commit renamed to this one, if any. Undefined if the clone lacks what would tell. */
async function formerFiles({ commit, path, text }: Source, reader: CommitReader): Promise<Source[] | undefined> {
  const [parent] = await reader.parentsOf(commit);
  const changes = parent && (await reader.changesBetween(parent, commit));
  // A shallow clone's oldest commit takes the blame, as it does in git.
  if (!parent || !changes) return [];
  const own = changes.find((change) => change.path === path);
  if (own?.before) return undefined;
  const isAlike = (other: string): boolean => posix.extname(other) === posix.extname(path);
  const deleted = changes.filter((change) => change.before && !change.after && isAlike(change.path));
  const sameName = (other: string): number => Number(posix.basename(other) === posix.basename(path));
  const likeliest = deleted
    .sort(
      (a, b) =>
        2 * (Number(b.before === own?.after) - Number(a.before === own?.after)) + sameName(b.path) - sameName(a.path),
    )
    .slice(0, MOST_FORMER_FILES);
  const texts = await reader.texts(new Map(likeliest.map((change) => [change.before ?? "", change.path])));
  const lines = linesOf(text);
  const shareOf = (source: Source): number =>
    [...linesOf(source.text)].filter((line) => lines.has(line)).length / lines.size;
  const sources = likeliest.map((change) => ({
    commit: parent,
    path: change.path,
    text: texts.get(change.before ?? "") ?? "",
  }));
  const best = bestBy(sources, shareOf).find((source) => shareOf(source) >= LEAST_SHARED);
  if (best) return [best];
  return likeliest.every(({ before = "" }) => texts.has(before)) ? [] : undefined;
}
